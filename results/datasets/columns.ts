// The two configs of LADDER's layout, and what we add to them. docs/datasets.md describes each column.
import type { Columns } from "./parquet.ts";

export const BENCHMARK = "tableloop";

const DECOMPOSITION = {
  id: "string",
  benchmark: "string",
  scene: "string",
  instruction: "string",
  subtasks: ["string"],
  n_goals: "int32",
  ordered: "bool",
  revisits: "bool",
  family: "string",
  distractors: ["string"],
  objects: ["string"],
  image_main: "image",
  image_wrist: "image",
  seed: "int64",
  perturbation: "string",
  boxes: [["float32"]],
} as const satisfies Columns;

const SUBTASK_STATES = {
  ...DECOMPOSITION,
  step: "int32",
  num_steps: "int32",
  achieved: ["bool"],
  query_idx: "int32",
  label: "bool",
  tags: ["string"],
  arm: "string",
  source: "string",
  reasons: ["string"],
  margins: ["float32"],
  visible: ["bool"],
  object_box: ["float32"],
  destination_box: ["float32"],
  object_visibility: "float32",
  destination_visibility: "float32",
  mark_point: ["float32"],
  mark_box: ["float32"],
} as const satisfies Columns;

export const CONFIGS = { subtask_states: SUBTASK_STATES, decomposition: DECOMPOSITION };
export type Config = keyof typeof CONFIGS;

export const SPLITS = ["train", "test"] as const;
export type Split = (typeof SPLITS)[number];
