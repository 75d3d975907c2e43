import type { z } from "zod";
import { strictObject } from "../../scenes/task/yaml-file.ts";
import { frames } from "../export/options.ts";
import { FIELDS, type RunOptions } from "../setup/options.ts";

const {
  model,
  baseUrl,
  imageSize,
  modelPrompts,
  modelOptions,
  maxCalls,
  cache,
  timeout,
  retries,
  planner,
  verifier,
  out,
} = FIELDS;
const SHARED = {
  model,
  baseUrl,
  imageSize,
  modelPrompts,
  modelOptions,
  maxCalls,
  cache,
  timeout,
  retries,
  planner,
  verifier,
  out,
};

/** One of `model`, `planner`, `verifier` and `predictions` says what answers. */
export interface ScoreOptions extends Pick<RunOptions, keyof typeof SHARED> {
  predictions?: string;
  split?: string;
  /** Score a random sample of this many rows. */
  frames?: number;
}

export const scoreSchema = strictObject({ ...SHARED, predictions: FIELDS.out, split: FIELDS.suite, frames });
export type CheckedScoreOptions = z.output<typeof scoreSchema>;
