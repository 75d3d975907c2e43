// An episode produces a record. Every number, picture and dataset is a function of records.
import { createHash } from "node:crypto";
import type { PartName } from "../policies/parts.ts";
import type { Trajectory } from "../policies/rollout.ts";
import type { Scene } from "../scenes/scene.ts";

/** Of run folders and their records. docs/run-folders.md describes it. */
export const FORMAT_VERSION = 1;

export interface EpisodeRecord extends Trajectory {
  formatVersion: number;
  scene: Scene;
  controlHz: number;
  /** The parts that had the true state. */
  oracleParts: PartName[];
}

export interface EpisodeKey {
  task: string;
  seed: number;
}

/** A line of `episodes.jsonl`. */
export interface EpisodeResult extends EpisodeKey {
  /** An `error` is the infrastructure's fault. It has no record, and no rate counts it. */
  outcome: "success" | "failure" | "error";
  steps: number;
  subgoals: number;
  /** Subgoals achieved at the end, and at any time. */
  achieved: number;
  reached: number;
  orderBroken: boolean;
  /** What went wrong, for an error or for a fault of the agent's own. */
  message: string | null;
  digest: string | null;
}

export const sha256 = (content: string | Uint8Array): string =>
  createHash("sha256").update(content).digest("hex");

/** Covers the trajectory and its labels, and no timing. */
export const digestOf = ({ steps, success }: Trajectory): string => sha256(JSON.stringify([steps, success]));

export function resultOf(record: EpisodeRecord): EpisodeResult {
  const { scene, steps } = record;
  const last = steps[steps.length - 1];
  return {
    task: scene.task,
    seed: scene.seed,
    outcome: record.success ? "success" : "failure",
    steps: steps.length - 1,
    subgoals: scene.goals.length,
    achieved: last.verdicts.filter(({ achieved }) => achieved).length,
    reached: scene.goals.filter((_, goal) => steps.some(({ verdicts }) => verdicts[goal].achieved)).length,
    orderBroken: record.orderBroken,
    message: record.fault ?? null,
    digest: digestOf(record),
  };
}

export function errorResult({ task, seed }: EpisodeKey, subgoals: number, message: string): EpisodeResult {
  return {
    task,
    seed,
    outcome: "error",
    steps: 0,
    subgoals,
    achieved: 0,
    reached: 0,
    orderBroken: false,
    message,
    digest: null,
  };
}

export const keyOf = ({ task, seed }: EpisodeKey): string => `${seed} ${task}`;

/** By task, then seed, in an order that no locale changes. */
export const byKey = (a: EpisodeKey, b: EpisodeKey): number =>
  a.task === b.task ? a.seed - b.seed : a.task < b.task ? -1 : 1;
