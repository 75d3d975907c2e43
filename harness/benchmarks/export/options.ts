import { z } from "zod";
import { oneOf, strictObject } from "../../../scenes/task/yaml-file.ts";
import { FIELDS, imageSizeOption, numeric, whole } from "../../run/setup/option-table.ts";
import { ASPECTS } from "../datasets/vary.ts";
import { COUNTERPART_TAGS, HARD_TAGS, LADDER_TAGS, TAGS, type Tag } from "../ladder/questions.ts";

const MAX_FRAMES = 100_000_000;
const TAG_GROUPS: Record<string, readonly Tag[]> = {
  ladder: [...LADDER_TAGS, "held"],
  hard: HARD_TAGS,
  matched: COUNTERPART_TAGS,
  all: TAGS,
};

export const frames = whole(MAX_FRAMES).optional();
export const tags = z
  .preprocess(
    (value) => String(value).split(","),
    z.array(oneOf("tag", [...TAGS, ...Object.keys(TAG_GROUPS)])),
  )
  .transform((names) =>
    TAGS.filter((tag) => names.some((name) => name === tag || TAG_GROUPS[name]?.includes(tag))),
  );

const vary = z
  .preprocess((value) => String(value).split(","), z.array(oneOf("aspect", ASPECTS)))
  .transform((names) => ASPECTS.filter((aspect) => names.includes(aspect)));

const drawing = {
  out: z.string("give the folder to write").min(1),
  imageSize: FIELDS.imageSize,
  renderer: FIELDS.renderer,
  vary: vary.optional(),
  workers: FIELDS.workers,
};
const sampling = { ...drawing, frames, testShare: numeric(z.number().min(0).lt(1)).default(0) };
const flag = z.boolean().default(false);
const withChat = { ...sampling, chat: flag, modelPrompts: FIELDS.modelPrompts };

export const SCHEMAS = {
  "subtask-states": strictObject({ ...withChat, tags: tags.prefault("ladder,matched"), keepHidden: flag }),
  decomposition: strictObject(sampling),
  "grounded-plans": strictObject({ ...withChat, coordinates: FIELDS.coordinates, shard: FIELDS.shard }),
  causal: strictObject({ ...withChat, shard: FIELDS.shard }),
  objects: strictObject(sampling),
  lerobot: strictObject({
    ...drawing,
    imageSize: imageSizeOption.optional(),
    preset: FIELDS.preset,
    lossless: flag,
    successes: flag,
    promptImage: flag,
    text: oneOf("text", ["instruction", "subgoal"]).default("instruction"),
  }),
};

export type ExportKind = keyof typeof SCHEMAS;
export type Checked<Kind extends ExportKind> = z.output<(typeof SCHEMAS)[Kind]>;

type EveryOption = Checked<"subtask-states"> & Checked<"grounded-plans"> & Checked<"lerobot">;
/** docs/datasets.md describes each, and says which kind takes which. */
export type ExportOptions = Partial<Omit<EveryOption, "tags" | "vary" | "imageSize">> & {
  out: string;
  tags?: string | string[];
  vary?: string | string[];
  imageSize?: number | `${number}x${number}`;
};

export interface ExportResult {
  out: string;
  rows: number;
  /** The number of episodes that gave a row. */
  episodes: number;
  /** Rows in each split. */
  splits: { train?: number; test?: number };
  /** Only `subtask-states` has these two. */
  labels?: { done: number; notDone: number };
  tags?: Record<string, number>;
  /** The frames or episodes that gave no row, by cause. `unmatched` is of `subtask-states`, and the last two of `grounded-plans`. */
  leftOut?: { hidden: number; unclear: number; unmatched?: number; unsolved?: number; long?: number };
  /** The rows of `grounded-plans` in each bin. */
  lengths?: Record<string, number>;
  /** For `causal`: the rows of each type, and the drafts that were not kept, by cause. */
  types?: Record<string, number>;
  rejected?: Record<string, number>;
}
