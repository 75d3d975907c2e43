// The columns of each config. The first two configs have LADDER's columns and some of our own. The docs describe each column.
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

export const ORIGIN = {
  id: "string",
  benchmark: "string",
  scene: "string",
  family: "string",
  seed: "int64",
  perturbation: "string",
} as const satisfies Columns;

const GROUNDED_PLANS = {
  ...ORIGIN,
  image_main: "image",
  instruction: "string",
  implicit_instruction: "string",
  length: "int32",
  length_bin: "string",
  actions: [{ verb: "string", object: "string", box: ["float32"] }],
  subtasks: ["string"],
  objects: ["string"],
  boxes: [["float32"]],
  arm: "string",
  key: "string",
} as const satisfies Columns;

/** Ends the id of a grounded plan that is asked for with its implicit instruction. */
export const IMPLICIT = "/implicit";

const CAUSAL = {
  ...ORIGIN,
  dimension: "string",
  type: "string",
  setup: "string",
  images: ["image"],
  question: "string",
  options: ["string"],
  answer: "string",
  reasoning: "string",
  evidence: [{ option: "string", tried: "string", outcomes: ["string"] }],
} as const satisfies Columns;

const OBJECTS = {
  ...ORIGIN,
  step: "int32",
  image_main: "image",
  objects: [
    {
      kind: "string",
      color: "string",
      box: ["float32"],
      visibility: "float32",
      position: ["float32"],
      yaw: "float32",
      point: ["float32"],
      floor_point: ["float32"],
      opening: "float32",
      handle_point: ["float32"],
      handle_shut_point: ["float32"],
      handle_open_point: ["float32"],
    },
  ],
  arm: "string",
} as const satisfies Columns;

export const CHAT = {
  id: "string",
  scene: "string",
  messages: [{ role: "string", content: [{ type: "string", text: "string" }] }],
  images: ["image"],
  key: "string",
} as const satisfies Columns;

export const CONFIGS = {
  subtask_states: SUBTASK_STATES,
  decomposition: DECOMPOSITION,
  grounded_plans: GROUNDED_PLANS,
  causal: CAUSAL,
  objects: OBJECTS,
  subtask_states_chat: CHAT,
  grounded_plans_chat: CHAT,
  causal_chat: CHAT,
};
export type Config = keyof typeof CONFIGS;

export const SPLITS = ["train", "test"] as const;
export type Split = (typeof SPLITS)[number];
