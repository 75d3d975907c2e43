// Pillow's bilinear resize, to the byte. openpi's LIBERO client scales its pictures with it, so its checkpoints expect it.
import type { Image, ImageSize } from "../../sim/camera.ts";
import { once } from "../../sim/once.ts";

/** Weights are fixed-point numbers with this many bits after the point. */
const PRECISION = 22;
const ONE = 1 << PRECISION;
const HALF = ONE >> 1;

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

/** The same few sizes come at every request. */
const taps = new Map<string, Taps[]>();
const keptTaps = (from: number, to: number): Taps[] => once(taps, `${from} ${to}`, () => tapsFor(from, to));

function withWidth({ width: from, height, data }: Image, width: number): Image {
  const [scaled, columns] = [new Uint8Array(3 * width * height), keptTaps(from, width)];
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const { first, weights } = columns[x];
      let red = HALF;
      let green = HALF;
      let blue = HALF;
      for (let k = 0, at = 3 * (y * from + first); k < weights.length; k++, at += 3) {
        const weight = weights[k];
        red = (red + Math.imul(weight, data[at])) | 0;
        green = (green + Math.imul(weight, data[at + 1])) | 0;
        blue = (blue + Math.imul(weight, data[at + 2])) | 0;
      }
      scaled[to++] = red >> PRECISION;
      scaled[to++] = green >> PRECISION;
      scaled[to++] = blue >> PRECISION;
    }
  }
  return { width, height, data: scaled };
}

function withHeight({ width, height: from, data }: Image, height: number): Image {
  const length = 3 * width;
  const scaled = new Uint8Array(length * height);
  for (const [y, { first, weights }] of keptTaps(from, height).entries()) {
    for (let i = 0; i < length; i += 3) {
      let red = HALF;
      let green = HALF;
      let blue = HALF;
      for (let k = 0, at = first * length + i; k < weights.length; k++, at += length) {
        const weight = weights[k];
        red = (red + Math.imul(weight, data[at])) | 0;
        green = (green + Math.imul(weight, data[at + 1])) | 0;
        blue = (blue + Math.imul(weight, data[at + 2])) | 0;
      }
      scaled[y * length + i] = red >> PRECISION;
      scaled[y * length + i + 1] = green >> PRECISION;
      scaled[y * length + i + 2] = blue >> PRECISION;
    }
  }
  return { width, height, data: scaled };
}

export const resized = (image: Image, { width, height }: ImageSize): Image =>
  withHeight(withWidth(image, width), height);
