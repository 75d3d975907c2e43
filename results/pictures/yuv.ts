// Converts RGB to the planes that video codecs take.
import type { Image } from "../../sim/camera.ts";

/** BT.601 in its limited range, which is also what a decoder that ignores these tags assumes. */
export const COLOR_SPACE = {
  matrix: "smpte170m",
  fullRange: false,
  primaries: "bt709",
  transfer: "iec61966-2-1",
} as const;

/** Y for each pixel, then U and then V for each block of 2 x 2, from its mean colour. The sides must be even. */
export function toYuv420({ width, height, data }: Image): Uint8ClampedArray {
  const pixels = width * height;
  const planes = new Uint8ClampedArray(1.5 * pixels);
  for (let i = 0; i < pixels; i++)
    planes[i] = 16 + 0.256788 * data[3 * i] + 0.504129 * data[3 * i + 1] + 0.097906 * data[3 * i + 2];
  const mean = (at: number): number =>
    (data[at] + data[at + 3] + data[at + 3 * width] + data[at + 3 * width + 3]) / 4;
  let block = pixels;
  for (let y = 0; y < height; y += 2) {
    for (let x = 0; x < width; x += 2, block++) {
      const at = 3 * (y * width + x);
      const red = mean(at);
      const green = mean(at + 1);
      const blue = mean(at + 2);
      planes[block] = 128 - 0.148223 * red - 0.290993 * green + 0.439216 * blue;
      planes[block + pixels / 4] = 128 + 0.439216 * red - 0.367788 * green - 0.071427 * blue;
    }
  }
  return planes;
}
