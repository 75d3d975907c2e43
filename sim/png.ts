// The one place that loads sharp.
import sharp from "sharp";
import type { Image } from "./camera.ts";

export { sharp };

export const toPng = ({ width, height, data }: Image): Promise<Buffer> =>
  sharp(data, { raw: { width, height, channels: 3 } })
    .png()
    .toBuffer();
