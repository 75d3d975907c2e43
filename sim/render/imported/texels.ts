// A texture's texels: decoded, and halved into mipmaps.
import jpeg from "jpeg-js";
import type { Image } from "../../camera.ts";

/** The library would round colours down, and so darken every picture. They are converted here, by JPEG's own formula. */
export function decodeJpeg(bytes: Uint8Array): Image {
  const { width, height, data } = jpeg.decode(bytes, {
    useTArray: true,
    formatAsRGBA: false,
    colorTransform: false,
  });
  const rgb = new Uint8ClampedArray(data.buffer, data.byteOffset, data.length);
  for (let i = 0; i < data.length; i += 3) {
    const luma = data[i];
    const blue = data[i + 1] - 128;
    const red = data[i + 2] - 128;
    rgb[i] = luma + 1.402 * red;
    rgb[i + 1] = luma - 0.344136 * blue - 0.714136 * red;
    rgb[i + 2] = luma + 1.772 * blue;
  }
  return { width, height, data };
}

/** For each of `to` texels, the two of `from` that lie around its centre, and the share of the second. */
function neighbours(from: number, to: number): [first: number, second: number, share: number][] {
  return Array.from({ length: to }, (_, i) => {
    const centre = ((i + 0.5) * from) / to - 0.5;
    return [Math.floor(centre), Math.min(from - 1, Math.floor(centre) + 1), centre % 1];
  });
}

const between = (from: number, to: number, share: number): number => (from + (to - from) * share + 0.5) | 0;

/**
 * The next mipmap. With even sides, a texel is the mean of four. As in Mesa's OpenGL, it is rounded along the rows and then
 * again down the columns, so each level is half a step brighter. A small camera policy can tell.
 */
export function halve(image: Image): Image {
  const [width, height] = [Math.max(1, image.width >> 1), Math.max(1, image.height >> 1)];
  const [from, data] = [image.data, new Uint8Array(3 * width * height)];
  const columns = neighbours(image.width, width);
  let to = 0;
  for (const [top, bottom, down] of neighbours(image.height, height))
    for (const column of columns)
      for (let channel = 0; channel < 3; channel++) {
        const left = 3 * column[0] + channel;
        const right = 3 * column[1] + channel;
        const upper = 3 * image.width * top;
        const lower = 3 * image.width * bottom;
        const above = between(from[upper + left], from[upper + right], column[2]);
        const below = between(from[lower + left], from[lower + right], column[2]);
        data[to++] = between(above, below, down);
      }
  return { width, height, data };
}

/** An image and all its halves, down to one texel. */
export const mipmaps = (image: Image): Image[] =>
  image.width * image.height === 1 ? [image] : [image, ...mipmaps(halve(image))];
