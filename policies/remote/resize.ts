// Pillow's bilinear resize, to the byte. openpi's LIBERO client scales its pictures with it, so its checkpoints expect it.
import type { Image, ImageSize } from "../../sim/camera.ts";

/** Weights are fixed-point numbers with this many bits after the point. */
const PRECISION = 22;
const ONE = 1 << PRECISION;

interface Taps {
  first: number;
  weights: Int32Array;
}

/** For each new pixel, the old ones under a triangle. When scaling down, the triangle widens to cover them all. */
function tapsFor(from: number, to: number): Taps[] {
  const step = from / to;
  const reach = Math.max(step, 1);
  return Array.from({ length: to }, (_, i) => {
    const centre = (i + 0.5) * step;
    const first = Math.max(0, Math.floor(centre - reach + 0.5));
    const length = Math.min(from, Math.floor(centre + reach + 0.5)) - first;
    const heights = Array.from({ length }, (_, k) =>
      Math.max(0, 1 - Math.abs(first + k + 0.5 - centre) / reach),
    );
    const total = heights.reduce((sum, height) => sum + height);
    return { first, weights: Int32Array.from(heights, (height) => 0.5 + (ONE * height) / total) };
  });
}

/** Scales the rows to `length` pixels, and returns them as columns. */
function scaleRowsAndTranspose({ width, height, data }: Image, length: number): Image {
  const scaled = new Uint8Array(3 * length * height);
  for (const [x, { first, weights }] of tapsFor(width, length).entries()) {
    for (let y = 0, to = 3 * x * height; y < height; y++) {
      let red = ONE / 2;
      let green = red;
      let blue = red;
      for (let k = 0, from = 3 * (y * width + first); k < weights.length; k++) {
        red += weights[k] * data[from++];
        green += weights[k] * data[from++];
        blue += weights[k] * data[from++];
      }
      scaled[to++] = red >> PRECISION;
      scaled[to++] = green >> PRECISION;
      scaled[to++] = blue >> PRECISION;
    }
  }
  return { width: height, height: length, data: scaled };
}

export const resized = (image: Image, { width, height }: ImageSize): Image =>
  scaleRowsAndTranspose(scaleRowsAndTranspose(image, width), height);
