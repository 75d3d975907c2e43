// Two runs, episode by episode.

import { InputError } from "../../sim/errors.ts";
import { ALPHA } from "../bottleneck.ts";
import { groupBy } from "../group-by.ts";
import {
  type Difference,
  differenceOf,
  type Gain,
  gainOf,
  type Pair,
  pairUp,
  progressChange,
  successChange,
  sumsOf,
} from "../paired.ts";
import { byKey, type EpisodeKey, type EpisodeResult } from "../record.ts";
import { holm } from "../statistics.ts";
import { differences, type RunIdentity, someOf } from "../store/manifest.ts";
import type { StoredRun } from "../store/run-folder.ts";
import { digestOfRun, type Tally, tally } from "../summary.ts";
import { type SystemLabel, systemOf } from "../system.ts";
import { type Judgement, judge } from "./judge.ts";

export interface GateSettings {
  /** A share, so 0.05 is 5 points. */
  margin: number;
  /** Leave out the tasks that have changed, where otherwise they are refused. */
  skipChanged?: boolean;
}

export interface TaskComparison extends Gain {
  id: string;
  /** Successes among the pairs. */
  baseline: number;
  candidate: number;
  /** With Holm's correction for the number of tasks. */
  adjustedP: number;
  /** Whether that is under 5%, and in which direction. */
  moved: "better" | "worse" | null;
}

export interface Flip extends EpisodeKey {
  change: "lost" | "won";
  /** Of whichever of the two failed. */
  cause: EpisodeResult["cause"];
}

/** The tally is of its paired episodes, and the digest of all. `unpaired` counts the rest. */
export type Side = Tally & SystemLabel & { out: string; digest: string; unpaired: number };

export interface Comparison extends Judgement {
  margin: number;
  baseline: Side;
  candidate: Side;
  success: Gain;
  /** In the share of subgoals reached. */
  progress: Difference;
  /** The largest loss first. */
  tasks: TaskComparison[];
  /** The lost ones first. */
  flipped: Flip[];
  /** Between the manifests. */
  differences: string[];
  /** Left out, as they have changed. */
  changedTasks: string[];
}

/** The baseline's results that can be paired with a candidate's, and the tasks that cannot. */
export function pairable(
  baseline: StoredRun,
  candidate: RunIdentity,
  { skipChanged }: GateSettings,
): { results: EpisodeResult[]; changedTasks: string[] } {
  const hashes = new Map(baseline.manifest.tasks.map(({ id, hash }) => [id, hash]));
  const changedTasks = candidate.tasks
    .filter(({ id, hash }) => (hashes.get(id) ?? hash) !== hash)
    .map(({ id }) => id);
  if (changedTasks.length > 0 && !skipChanged) {
    const [was, now] = [baseline.manifest, candidate].map(({ settings }) => settings.instruction);
    throw new InputError(
      `these tasks have changed since ${baseline.folder}, so their episodes cannot be paired: ${someOf(
        changedTasks.map((id) => `"${id}"`),
        ", ",
      )}${was === now ? "" : ` (the instruction was ${was}, now ${now})`}. Make a new baseline, or leave them out with --skip-changed`,
    );
  }
  const changed = new Set(changedTasks);
  return { results: baseline.results.filter(({ task }) => !changed.has(task)), changedTasks };
}

export const nothingInCommon = ({ folder, manifest }: StoredRun, candidate: RunIdentity): InputError =>
  new InputError(
    `no episode can be paired with a finished one of ${folder}. ${someOf(differences(manifest, candidate)) || "Resume the runs first"}`,
  );

function compareTasks(pairs: readonly Pair[]): TaskComparison[] {
  const tasks = [...groupBy(pairs, ([{ task }]) => task)].map(([id, own]) => {
    const [baseline, candidate] = [0, 1].map(
      (side) => own.filter((pair) => pair[side].outcome === "success").length,
    );
    return { id, baseline, candidate, ...gainOf(own) };
  });
  const adjusted = holm(tasks.map(({ p }) => p));
  return tasks
    .map(
      (task, i): TaskComparison => ({
        ...task,
        adjustedP: adjusted[i],
        moved: adjusted[i] >= ALPHA ? null : task.gain > 0 ? "better" : "worse",
      }),
    )
    .sort((a, b) => a.gain - b.gain);
}

function flipOf(pair: Pair): Flip {
  const [before, { task, seed, perturbation, cause }] = pair;
  return {
    task,
    seed,
    perturbation,
    change: successChange(pair) > 0 ? "won" : "lost",
    cause: cause ?? before.cause,
  };
}

export function compareRuns(baseline: StoredRun, candidate: StoredRun, settings: GateSettings): Comparison {
  const { results, changedTasks } = pairable(baseline, candidate.manifest, settings);
  const pairs = pairUp(results, candidate.results).sort((a, b) => byKey(a[0], b[0]));
  if (pairs.length === 0 && !candidate.results.some(({ outcome }) => outcome === "error"))
    throw nothingInCommon(baseline, candidate.manifest);
  const [before, after] = [baseline, candidate].map(
    ({ folder, manifest, results: all }, side): Side => ({
      ...systemOf(manifest),
      ...tally(pairs.map((pair) => pair[side])),
      out: folder,
      digest: digestOfRun(all),
      unpaired: all.length - pairs.length,
    }),
  );
  return {
    ...judge(baseline, candidate, { usable: results, pairs }, settings.margin),
    margin: settings.margin,
    baseline: before,
    candidate: after,
    success: gainOf(pairs),
    progress: differenceOf(sumsOf(pairs, progressChange)),
    tasks: compareTasks(pairs),
    flipped: [-1, 1].flatMap((change) => pairs.filter((pair) => successChange(pair) === change).map(flipOf)),
    differences: differences(baseline.manifest, candidate.manifest),
    changedTasks,
  };
}
