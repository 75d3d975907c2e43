// A dataset's pictures, decoded for a part or a sheet.

import type { VisualObservation } from "../../../policies/parts.ts";
import { imageSize } from "../../../scenes/observation.ts";
import { AgentFault, InputError, messageOf } from "../../../sim/errors.ts";
import { sharp } from "../../../sim/png.ts";
import type { Labels, Pictures } from "./reader.ts";

/** A row as a part sees it. A picture keeps its shape, and is centred on black. A missing one is all black. */
export const observationOf = ({ id, instruction }: Labels, pictures: Pictures): VisualObservation => ({
  // The row's real step would hint at its label.
  step: 0,
  instruction,
  lacksWrist: !pictures.wrist,
  async image(camera, size) {
    const { width, height } = imageSize(size);
    const files = new Map([["main", pictures.main], ["wrist", pictures.wrist], ...(pictures.own ?? [])]);
    if (!files.has(camera))
      throw new AgentFault(
        `unknown camera "${camera}". The row "${id}" has only: ${[...files.keys()].join(", ")}`,
      );
    const file = files.get(camera);
    if (!file) return { width, height, data: new Uint8Array(3 * width * height) };
    const data = await sharp(file)
      .resize(width, height, { fit: "contain" })
      .flatten()
      .toColourspace("srgb")
      .raw()
      .toBuffer()
      .catch((thrown) => {
        throw new InputError(`the row "${id}": image_${camera} is no picture (${messageOf(thrown)})`);
      });
    return { width, height, data };
  },
});

/** An observation for each of a row's pictures from the main camera. */
export const observationsOf = (row: Labels, pictures: Pictures): VisualObservation[] => [
  observationOf(row, pictures),
  ...(pictures.further ?? []).map((main) => observationOf(row, { main })),
];
