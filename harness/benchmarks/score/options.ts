import { z } from "zod";
import { oneOf, strictObject } from "../../../scenes/task/yaml-file.ts";
import { FIELDS } from "../../run/setup/option-table.ts";
import type { RunOptions } from "../../run/setup/options.ts";
import { notUsed } from "../../run/setup/unused.ts";
import { frames } from "../export/options.ts";
import type { ScoreKind } from "./kinds.ts";

const SHARED = z.object(FIELDS).pick({
  name: true,
  model: true,
  baseUrl: true,
  imageSize: true,
  coordinates: true,
  modelPrompts: true,
  modelOptions: true,
  maxCalls: true,
  cache: true,
  timeout: true,
  retries: true,
  planner: true,
  verifier: true,
  out: true,
  workers: true,
}).shape;

export const scoreSchema = strictObject({
  ...SHARED,
  predictions: FIELDS.out,
  split: FIELDS.suite,
  frames,
  planning: oneOf("planning", ["joint", "decoupled"]).optional(),
  execute: z.boolean().optional(),
});
export type CheckedScoreOptions = z.output<typeof scoreSchema>;
/** One of `model`, `planner`, `verifier` and `predictions` says what answers. docs/scoring.md describes the rest. */
export type ScoreOptions = Pick<RunOptions, keyof typeof SHARED> &
  Omit<CheckedScoreOptions, keyof typeof SHARED>;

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

export const asksLearned = ({ planner }: CheckedScoreOptions): boolean =>
  planner?.toLowerCase() === "learned";

/** A note for each option that has no effect. */
export function unusedOptions(kind: ScoreKind, options: CheckedScoreOptions): string[] {
  const noModel = !options.model && "it goes with --model";
  const noPlans = kind !== "grounded-plans" && "it is for grounded-plans";
  return [
    ...notUsed(options, FOR_A_MODEL, noModel),
    ...notUsed(
      options,
      ["planning"],
      noPlans || (!asksLearned(options) && noModel && `${noModel}, or --planner learned`),
    ),
    ...notUsed(options, ["coordinates"], noPlans || noModel),
    ...notUsed(options, ["execute"], noPlans),
    ...notUsed(options, ["workers"], noPlans || (!options.execute && "it goes with --execute")),
    ...notUsed(options, ["out"], options.predictions !== undefined && "predictions are only read"),
  ];
}
