// The columns for the cameras that tasks add to `main` and `wrist`.
import type { Observation } from "../../../scenes/observation.ts";
import { toPng } from "../../../sim/png.ts";
import { isStandardCamera, type WorldSpec } from "../../../sim/spec.ts";
import type { Config } from "./columns.ts";
import type { Columns, Row } from "./parquet.ts";

export const ownCameras = ({ cameras }: WorldSpec): string[] =>
  Object.keys(cameras).filter((name) => !isStandardCamera(name));

/** A chat example has only the pictures of its prompt. A causal question can have several from each camera. */
export function cameraColumns(config: Config, cameras: readonly string[]): Columns {
  if (config.endsWith("_chat")) return {};
  return Object.fromEntries(
    cameras.map((name) => (config === "causal" ? [`images_${name}`, ["image"]] : [`image_${name}`, "image"])),
  );
}

export async function cameraPictures(world: WorldSpec, observation: Observation, side: number): Promise<Row> {
  const row: Row = {};
  for (const name of ownCameras(world))
    row[`image_${name}`] = await toPng(await observation.image(name, side));
  return row;
}
