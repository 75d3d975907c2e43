import { z } from "zod";
import { HARD_TAGS, LADDER_TAGS, TAGS, type Tag } from "../../results/datasets/moments.ts";
import { oneOf, strictObject } from "../../scenes/task/yaml-file.ts";
import type { RendererName } from "../../sim/render/renderer.ts";
import { FIELDS, numeric, whole } from "../setup/options.ts";

/** docs/datasets.md says which kind takes which. */
export interface ExportOptions {
  out: string;
  imageSize?: number;
  renderer?: RendererName;
  workers?: number;
  frames?: number;
  testShare?: number;
  /** Names, as a list or with commas. */
  tags?: string | string[];
  keepHidden?: boolean;
  successes?: boolean;
  promptImage?: boolean;
  text?: "instruction" | "subgoal";
}

const MAX_FRAMES = 100_000_000;
const TAG_GROUPS: Record<string, readonly Tag[]> = {
  ladder: [...LADDER_TAGS, "held"],
  hard: HARD_TAGS,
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

const drawing = {
  out: z.string("give the folder to write").min(1),
  imageSize: FIELDS.imageSize,
  renderer: FIELDS.renderer,
  workers: FIELDS.workers,
};
const sampling = { ...drawing, frames, testShare: numeric(z.number().min(0).lt(1)).default(0) };
const flag = z.boolean().default(false);

export const SCHEMAS = {
  "subtask-states": strictObject({ ...sampling, tags: tags.prefault("ladder"), keepHidden: flag }),
  decomposition: strictObject(sampling),
  lerobot: strictObject({
    ...drawing,
    successes: flag,
    promptImage: flag,
    text: oneOf("text", ["instruction", "subgoal"]).default("instruction"),
  }),
};

export type ExportKind = keyof typeof SCHEMAS;
export type Checked<Kind extends ExportKind> = z.output<(typeof SCHEMAS)[Kind]>;

export interface ExportResult {
  out: string;
  rows: number;
  /** Those that gave a row. */
  episodes: number;
  /** Rows in each split. */
  splits: { train?: number; test?: number };
  /** These three are of `subtask-states` only. */
  labels?: { done: number; notDone: number };
  tags?: Record<string, number>;
  leftOut?: { hidden: number; unclear: number };
}
