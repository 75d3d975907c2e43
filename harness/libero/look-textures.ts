// Shrinks a texture to what the cameras can tell apart.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Image } from "../../sim/camera.ts";
import { sharp } from "../../sim/png.ts";
import { halve } from "../../sim/render/imported/texels.ts";
import type { RawTexture } from "./raw-look.ts";

/** Metres. A pixel of the wrist camera's, at 256 px and 7.5 cm. A texture is halved while its texels stay smaller. */
const TEXEL = 0.00045;
/** A larger texture would take too long to decode. */
const MAX_SIDE = 1600;
const JPEG_QUALITY = 94;

export function halvingsFor({ width, height }: RawTexture, metresPerUv: number): number {
  let halvings = 0;
  for (
    let side = Math.sqrt(width * height);
    side > MAX_SIDE || (side >= 2 && 2 * metresPerUv <= TEXEL * side);
    side /= 2
  )
    halvings++;
  return halvings;
}

/** It is halved as mipmaps are, so the levels that remain are the original's. */
export async function shrunkJpeg(
  { file, width, height }: RawTexture,
  halvings: number,
  folder: string,
): Promise<Buffer> {
  let image: Image = { width, height, data: readFileSync(join(folder, file)) };
  for (let i = 0; i < halvings; i++) image = halve(image);
  return sharp(image.data, { raw: { width: image.width, height: image.height, channels: 3 } })
    .jpeg({ quality: JPEG_QUALITY, chromaSubsampling: "4:4:4" })
    .toBuffer();
}
