// A task's own table.
import { readFileSync, statSync } from "node:fs";
import { z } from "zod";
import { InputError } from "../../sim/errors.ts";
import type { TableSpec } from "../../sim/spec.ts";
import { TABLE_TOP } from "../../sim/standard-world.ts";
import { COLOR_ALIASES, COLOR_NAMES, COLORS } from "../catalogue/colors.ts";
import { oneOf, strictObject } from "./yaml-file.ts";

const SIDE = { least: 0.2, most: 4 };
const MAX_IMAGE_BYTES = 100e6;
const STANDARD_SIZE = [TABLE_TOP.x, TABLE_TOP.y].map(([from, to]) => to - from);

const side = z
  .number()
  .min(SIDE.least)
  .max(SIDE.most, { error: ({ input }) => `${input} is over ${SIDE.most}, and the unit is metres` });
const coordinate = z
  .number()
  .refine(
    (value) => Math.abs(value) <= SIDE.most,
    "is too far from the robot's base, and the unit is metres",
  );

export const tableSchema = strictObject(
  {
    size: z.tuple([side, side]).optional().describe("Metres along x, away from the robot, and along y"),
    center: z
      .tuple([coordinate, coordinate])
      .optional()
      .describe(
        `x and y of its middle. By default the robot's base is ${-TABLE_TOP.x[0]} m from the middle of its near edge`,
      ),
    color: oneOf("color", COLOR_NAMES, { aliases: COLOR_ALIASES }).optional(),
    texture: z
      .string()
      .trim()
      .min(1)
      .optional()
      .describe("A PNG, JPEG or WebP image of its top, from this file's folder"),
    friction: z.number().min(0.05).max(2).optional().describe("The default is 0.6"),
  },
  { height: "The table top is at z = 0, and the robot stands on it" },
).refine(({ color, texture }) => !(color && texture), 'give "color" or "texture", not both');

export interface TaskTable
  extends Pick<TableSpec, "x" | "y">,
    Partial<Pick<TableSpec, "color" | "friction" | "texture">> {
  /** The file that `withTexture` has yet to read. `source` is where it is named, for messages. */
  image?: { path: string; source: string };
}

/** To a micrometre, so that the standard size gives the standard table. */
const span = (middle: number, size: number): [number, number] => [
  Math.round(1e6 * (middle - size / 2)) / 1e6,
  Math.round(1e6 * (middle + size / 2)) / 1e6,
];

export function resolveTable(
  { size, center, color, friction }: z.output<typeof tableSchema>,
  image?: TaskTable["image"],
): TaskTable {
  const [depth, width] = size ?? STANDARD_SIZE;
  const [x, y] = center ?? [TABLE_TOP.x[0] + depth / 2, 0];
  return {
    x: span(x, depth),
    y: span(y, width),
    ...(color && { color: COLORS[color] }),
    ...(friction && { friction }),
    ...(image && { image }),
  };
}

export async function withTexture({ image, ...table }: TaskTable): Promise<TaskTable> {
  if (!image) return table;
  const refusal = (why: string): InputError => new InputError(`${image.source}: "${image.path}": ${why}`);
  const stats = statSync(image.path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw refusal("no such file");
  if (stats.size > MAX_IMAGE_BYTES) throw refusal(`it is over the limit of ${MAX_IMAGE_BYTES / 1e6} MB`);
  const { storeTexture } = await import("../../sim/mesh-visual.ts");
  const texture = await storeTexture(readFileSync(image.path)).catch((thrown) => {
    throw thrown instanceof InputError ? refusal(thrown.message) : thrown;
  });
  return { ...table, texture };
}
