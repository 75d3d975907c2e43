import type { z } from "zod";
import { strictObject } from "../../scenes/task/yaml-file.ts";
import { frames } from "../export/options.ts";
import { FIELDS, flagName, type RunOptions } from "../setup/options.ts";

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

const FOR_A_MODEL = [
  "baseUrl",
  "imageSize",
  "modelPrompts",
  "modelOptions",
  "maxCalls",
  "cache",
  "timeout",
  "retries",
] as const;

/** A note for each option that has no effect. */
export function unusedOptions(options: CheckedScoreOptions): string[] {
  const notes = (keys: readonly (keyof CheckedScoreOptions)[], reason: string): string[] =>
    keys
      .filter((key) => options[key] !== undefined)
      .map((key) => `--${flagName(key)} is not used: ${reason}`);
  return [
    ...(options.model ? [] : notes(FOR_A_MODEL, "it goes with --model")),
    ...(options.predictions ? notes(["out"], "predictions are only read") : []),
  ];
}
