// An episode produces a record. Every number, picture and dataset is a function of records.

import { createHash, type Hash } from "node:crypto";
import type { ArmCall } from "../policies/agents/arm.ts";
import type { OraclePart } from "../policies/parts.ts";
import type { Trajectory } from "../policies/rollout.ts";
import type { Query } from "../policies/vlm/questions.ts";
import type { PerturbationName } from "../scenes/perturbations/perturbation.ts";
import type { Scene } from "../scenes/scene.ts";
import { causeOf } from "./cause.ts";
import type { EpisodeEvent } from "./events.ts";
import { sum } from "./statistics/basics.ts";
import { stepsJson } from "./store/format/steps.ts";

export interface EpisodeRecord extends Trajectory {
  scene: Scene;
  controlHz: number;
  /** The parts that had the true state. */
  oracleParts: OraclePart[];
  events: EpisodeEvent[];
  /** Each question to a vision-language model, with its answer. */
  queries: Query[];
  /** Only for an agent: what it asked of its arm. */
  calls?: ArmCall[];
}

/** What a vision-language model was asked. Answers from the cache count too. */
export interface Usage {
  queries: number;
  refused: number;
  unusable: number;
  inputTokens: number;
  outputTokens: number;
}

export const usageOf = (queries: readonly Query[]): Usage => ({
  queries: queries.length,
  refused: queries.filter(({ status }) => status === "refused").length,
  unusable: queries.filter(({ status }) => status === "unusable").length,
  inputTokens: sum(queries.map(({ inputTokens }) => inputTokens)),
  outputTokens: sum(queries.map(({ outputTokens }) => outputTokens)),
});

export function totalUsage(parts: readonly (Partial<Usage> | undefined)[]): Usage {
  const total = usageOf([]);
  for (const key of Object.keys(total) as (keyof Usage)[])
    total[key] = sum(parts.map((part) => part?.[key] ?? 0));
  return total;
}

export interface EpisodeKey {
  task: string;
  seed: number;
  perturbation: PerturbationName;
}

/** A line of `episodes.jsonl`. */
export interface EpisodeResult extends EpisodeKey, Usage {
  /** An `error` is the infrastructure's fault. It has no record, and no rate counts it. */
  outcome: "success" | "failure" | "error";
  steps: number;
  subgoals: number;
  /** Subgoals achieved at the end, and at any time. */
  achieved: number;
  reached: number;
  orderBroken: boolean;
  /** Only for an imported task. See `Recording`. */
  strictSuccess?: boolean;
  /** The main cause of a failure, and its step. */
  cause: EpisodeEvent["type"] | null;
  causeStep: number | null;
  /** What went wrong, for an error or for a fault of the agent's own. */
  message: string | null;
  digest: string | null;
}

/** The rule of a task that is not imported is strict already, so both rates of a mixed run cover the same episodes. */
export const isStrictSuccess = ({ outcome, strictSuccess }: EpisodeResult): boolean =>
  strictSuccess ?? outcome === "success";

/** A digest is the hash of the JSON of `[steps, success, orderBroken]`, with `strictSuccess` last if there is one. */
export const startDigest = (): Hash => createHash("sha256").update("[");

/** For a hash that has taken in the JSON of the steps. */
export function endDigest(hash: Hash, { success, orderBroken, strictSuccess }: Trajectory): string {
  const outcome = [success, orderBroken, ...(strictSuccess === undefined ? [] : [strictSuccess])];
  return hash.update(`,${outcome.join()}]`).digest("hex");
}

/** Covers the trajectory and its labels, and no timing. */
export function digestOf(trajectory: Trajectory): string {
  const hash = startDigest();
  for (const piece of stepsJson(trajectory.steps)) hash.update(piece);
  return endDigest(hash, trajectory);
}

export const keyOfScene = ({ task, seed, perturbation }: Scene): EpisodeKey => ({
  task,
  seed,
  perturbation: perturbation.name,
});

export function resultOf(record: EpisodeRecord, digest = digestOf(record)): EpisodeResult {
  const { scene, steps } = record;
  const last = steps[steps.length - 1];
  const cause = causeOf(record);
  return {
    ...keyOfScene(scene),
    outcome: record.success ? "success" : "failure",
    steps: steps.length - 1,
    subgoals: scene.goals.length,
    achieved: last.verdicts.filter(({ achieved }) => achieved).length,
    reached: scene.goals.filter((_, goal) => steps.some(({ verdicts }) => verdicts[goal].achieved)).length,
    orderBroken: record.orderBroken,
    ...(scene.world.imported && { strictSuccess: record.strictSuccess }),
    cause: cause?.type ?? null,
    causeStep: cause?.step ?? null,
    message: record.fault ?? null,
    ...usageOf(record.queries),
    digest,
  };
}

export function errorResult(key: EpisodeKey, subgoals: number, message: string): EpisodeResult {
  return {
    ...key,
    outcome: "error",
    cause: null,
    causeStep: null,
    steps: 0,
    subgoals,
    achieved: 0,
    reached: 0,
    orderBroken: false,
    message,
    ...usageOf([]),
    digest: null,
  };
}

export const keyOf = ({ task, seed, perturbation }: EpisodeKey): string => `${seed} ${perturbation} ${task}`;

type Sortable = Omit<EpisodeKey, "perturbation"> & Partial<EpisodeKey>;
export const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);
const variant = ({ perturbation = "none" }: Sortable): string =>
  perturbation === "none" ? "" : perturbation;

/** By task, seed and perturbation, in an order that no locale changes. */
export const byKey = (a: Sortable, b: Sortable): number =>
  compare(a.task, b.task) || a.seed - b.seed || compare(variant(a), variant(b));

/** An episode as messages name it. */
export const nameOf = (key: Sortable): string =>
  [key.task, `seed ${key.seed}`, variant(key)].filter(Boolean).join(", ");
