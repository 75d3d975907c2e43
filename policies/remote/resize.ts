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

/** The bytes from one pixel to the next: along the side that is scaled, and across it. */
type Strides = [along: number, across: number];

/** Scales one side of a picture, whose other side has `lines` pixels. */
function scaleSide(data: Uint8Array, all: Taps[], lines: number, from: Strides, to: Strides): Uint8Array {
  const scaled = new Uint8Array(3 * all.length * lines);
  const [[along, across], [scaledAlong, scaledAcross]] = [from, to];
  for (let i = 0; i < all.length; i++) {
    const { first, weights } = all[i];
    const count = weights.length;
    for (let line = 0; line < lines; line++) {
      let red = HALF;
      let green = HALF;
      let blue = HALF;
      for (let k = 0, at = first * along + line * across; k < count; k++, at += along) {
        const weight = weights[k];
        red = (red + Math.imul(weight, data[at])) | 0;
        green = (green + Math.imul(weight, data[at + 1])) | 0;
        blue = (blue + Math.imul(weight, data[at + 2])) | 0;
      }
      const out = i * scaledAlong + line * scaledAcross;
      scaled[out] = red >> PRECISION;
      scaled[out + 1] = green >> PRECISION;
      scaled[out + 2] = blue >> PRECISION;
    }
  }
  return scaled;
}

export function resized(image: Image, { width, height }: ImageSize): Image {
  const [columns, rows] = [keptTaps(image.width, width), keptTaps(image.height, height)];
  const narrowed = scaleSide(image.data, columns, image.height, [3, 3 * image.width], [3, 3 * width]);
  return { width, height, data: scaleSide(narrowed, rows, width, [3 * width, 3], [3 * width, 3]) };
}
