import { createHash } from "node:crypto";
import { PERTURBATIONS } from "../scenes/perturbations/perturbation.ts";
import { EVENT_TYPES } from "./events.ts";
import { groupBy } from "./group-by.ts";
import { byKey, type EpisodeResult, isStrictSuccess, totalUsage, type Usage } from "./record.ts";
import { type Interval, mean, wilson } from "./statistics/basics.ts";
import { clusteredWilson } from "./statistics/clustered.ts";
import { sceneOf } from "./store/plan.ts";

/** The successes that also last once the hand lets go. It is present only if some episode is of an imported task. */
export interface StrictRate {
  strictSuccesses?: number;
  strictRate?: number;
  strictInterval?: Interval;
}

/** Means leave errors out, and are null if nothing else is left. */
export interface Tally extends StrictRate {
  /** Errors included. */
  episodes: number;
  successes: number;
  errors: number;
  successRate: number | null;
  /** Wilson, 95%. It allows for the perturbed copies of a scene being alike. */
  interval: Interval;
  /** The mean share of an episode's subgoals that were achieved at any time. */
  subgoalsReached: number | null;
  meanSteps: number | null;
}

export interface Summary extends Tally, Usage {
  digest: string;
  tasks: (Tally & { id: string })[];
  /** With `none` first. Each has the same tasks and seeds. */
  perturbations: (Tally & { name: string })[];
  /** Failed episodes by their main cause, commonest first. */
  causes: Record<string, number>;
  /** Each distinct error or agent fault, commonest first, with the first episode that had it. */
  messages: {
    message: string;
    outcome: EpisodeResult["outcome"];
    episodes: number;
    task: string;
    seed: number;
  }[];
}

/** With more errors than this, a run is inconclusive. */
const MAX_ERROR_SHARE = 0.05;

export const isInconclusive = ({ errors, episodes }: Pick<Tally, "errors" | "episodes">): boolean =>
  errors > MAX_ERROR_SHARE * episodes;

function intervalOf(
  finished: readonly EpisodeResult[],
  passes: (result: EpisodeResult) => boolean,
): Interval {
  const successesIn = (results: readonly EpisodeResult[]): number => results.filter(passes).length;
  const scenes = [...groupBy(finished, sceneOf).values()];
  return scenes.length === finished.length
    ? wilson(successesIn(finished), finished.length)
    : clusteredWilson(scenes.map((scene) => [successesIn(scene), scene.length]));
}

const isSuccess = ({ outcome }: EpisodeResult): boolean => outcome === "success";

export function strictRateOf(finished: readonly EpisodeResult[]): StrictRate {
  if (finished.every(({ strictSuccess }) => strictSuccess === undefined)) return {};
  const strictSuccesses = finished.filter(isStrictSuccess).length;
  const strictInterval = intervalOf(finished, isStrictSuccess);
  return { strictSuccesses, strictRate: strictSuccesses / finished.length, strictInterval };
}

export function tally(results: readonly EpisodeResult[]): Tally {
  const finished = results.filter(({ outcome }) => outcome !== "error");
  const successes = finished.filter(isSuccess).length;
  return {
    episodes: results.length,
    successes,
    errors: results.length - finished.length,
    successRate: finished.length === 0 ? null : successes / finished.length,
    interval: intervalOf(finished, isSuccess),
    ...strictRateOf(finished),
    subgoalsReached: mean(finished.map(({ reached, subgoals }) => reached / subgoals)),
    meanSteps: mean(finished.map(({ steps }) => steps)),
  };
}

export function digestOfRun(results: readonly EpisodeResult[]): string {
  const digest = createHash("sha256");
  for (const result of results.toSorted(byKey))
    digest.update(JSON.stringify([result.task, result.seed, result.perturbation, result.digest]));
  return digest.digest("hex");
}

/** The same for any order of `results`. Tasks come in the order of `taskIds`. */
export function summarise(taskIds: readonly string[], results: readonly EpisodeResult[]): Summary {
  const sorted = results.toSorted(byKey);
  const byTask = new Map<string, EpisodeResult[]>(taskIds.map((id) => [id, []]));
  const messages = new Map<string, Summary["messages"][number]>();
  for (const result of sorted) {
    const { task, seed, message, outcome } = result;
    byTask.get(task)?.push(result);
    if (message === null) continue;
    const entry = messages.get(message) ?? { message, outcome, episodes: 0, task, seed };
    entry.episodes++;
    messages.set(message, entry);
  }
  return {
    ...tally(sorted),
    ...totalUsage(sorted),
    digest: digestOfRun(sorted),
    tasks: [...byTask].map(([id, own]) => ({ id, ...tally(own) })),
    perturbations: ["none", ...PERTURBATIONS]
      .map((name) => ({ name, ...tally(sorted.filter(({ perturbation }) => perturbation === name)) }))
      .filter(({ episodes }) => episodes > 0),
    causes: Object.fromEntries(
      EVENT_TYPES.map((type) => [type, sorted.filter(({ cause }) => cause === type).length] as const)
        .filter(([, count]) => count > 0)
        .sort((a, b) => b[1] - a[1]),
    ),
    messages: [...messages.values()].sort((a, b) => b.episodes - a.episodes),
  };
}
