// Compares a candidate run with a baseline by pairing their episodes.

import { InputError } from "../../sim/errors.ts";
import { groupBy } from "../group-by.ts";
import { byKey, type EpisodeKey, type EpisodeResult } from "../record.ts";
import {
  type Difference,
  differenceOf,
  type Gain,
  gainOf,
  type Pair,
  pairUp,
  progressChange,
  strictChange,
  successChange,
  sumsOf,
} from "../statistics/paired.ts";
import { differences, listFirstFew, type RunIdentity } from "../store/manifest.ts";
import type { StoredRun } from "../store/run-folder.ts";
import { digestOfRun, type Tally, tally } from "../summary.ts";
import { type SystemLabel, systemOf } from "../system.ts";
import { restrictTo } from "./coverage.ts";
import {
  type Evidence,
  findingsOn,
  type GateSettings,
  type Judgement,
  judge,
  rerunAdvice,
  simulatorFault,
} from "./judge.ts";
import type { TaskFinding } from "./tasks.ts";
import { easierTerms, otherSimulator } from "./terms.ts";

export type { GateSettings };

export interface TaskComparison extends Gain, TaskFinding {
  id: string;
  /** Each run's number of successes among the paired episodes. */
  baseline: number;
  candidate: number;
}

export interface Flip extends EpisodeKey {
  change: "lost" | "won";
  /** The cause of failure, from whichever of the two episodes failed. */
  cause: EpisodeResult["cause"];
}

/** One run in a comparison. The tally covers its paired episodes, and the digest covers all of them. */
export type Side = Tally & SystemLabel & { out: string; digest: string; unpaired: number };

export interface Comparison extends Judgement {
  margin: number;
  baseline: Side;
  candidate: Side;
  success: Gain;
  /** The change in the strict rate, if some task is imported. The verdict does not rest on it. */
  strict?: Difference;
  /** The change in the share of subgoals reached. */
  progress: Difference;
  /** Sorted with the largest loss first. */
  tasks: TaskComparison[];
  /** Episodes whose outcome changed, with the lost ones first. */
  flipped: Flip[];
  /** How the two manifests differ. */
  differences: string[];
  /** Tasks that were left out because their definition changed. */
  changedTasks: string[];
}

/** Both runs, cut down to the subset that was asked for and to the tasks that have not changed. */
export function pairable(
  baseline: StoredRun,
  candidate: StoredRun,
  settings: GateSettings,
): { before: StoredRun; after: StoredRun; changedTasks: string[] } {
  const [before, after] = [baseline, candidate].map((run) => restrictTo(run, settings.subset ?? {}));
  const hashes = new Map(before.manifest.tasks.map(({ id, hash }) => [id, hash]));
  const changedTasks = after.manifest.tasks
    .filter(({ id, hash }) => (hashes.get(id) ?? hash) !== hash)
    .map(({ id }) => id);
  if (changedTasks.length === 0) return { before, after, changedTasks };
  if (!settings.skipChanged) {
    const [was, now] = [baseline, candidate].map(({ manifest }) => manifest.settings.instruction);
    const ids = listFirstFew(
      changedTasks.map((id) => `"${id}"`),
      ", ",
    );
    const remedy =
      simulatorFault(baseline, candidate.manifest, settings) ??
      `Leave them out with --skip-changed. Or: ${rerunAdvice(baseline, settings)}`;
    throw new InputError(
      `these tasks have changed since ${baseline.folder}, so their episodes cannot be paired: ${ids}${was === now ? "" : ` (the instruction was ${was}, now ${now})`}. ${remedy}`,
    );
  }
  const tasks = [...hashes.keys()].filter((id) => !changedTasks.includes(id));
  if (tasks.length === 0) throw nothingInCommon(baseline, candidate.manifest);
  return { before: restrictTo(before, { tasks }), after, changedTasks };
}

export const nothingInCommon = ({ folder, manifest }: StoredRun, candidate: RunIdentity): InputError =>
  new InputError(
    `no episode can be paired with a finished one of ${folder}. ${listFirstFew(differences(manifest, candidate)) || "Resume the runs first"}`,
  );

function compareTasks({ pairs, findings }: Evidence): TaskComparison[] {
  return [...groupBy(pairs, ([{ task }]) => task)]
    .map(([id, own]): TaskComparison => {
      const [baseline, candidate] = [0, 1].map(
        (side) => own.filter((pair) => pair[side].outcome === "success").length,
      );
      const { adjustedP = 1, moved = null, doubtful = false } = findings.get(id) ?? {};
      return { id, baseline, candidate, ...gainOf(own), adjustedP, moved, doubtful };
    })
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

/** Sentences that qualify a pass which relied on a subset or on --allow-easier. `compared` is that subset. */
function limitsOfPass(baseline: StoredRun, compared: StoredRun, { manifest }: StoredRun): string[] {
  const [some, all] = [compared.results.length, baseline.results.length];
  const unequal = [
    ...easierTerms(baseline.manifest, manifest),
    ...otherSimulator(baseline.manifest, manifest).map((what) => `other ${what}`),
  ];
  return [
    ...(some < all ? [`As asked, this covers only ${some} of the baseline's ${all} episodes.`] : []),
    ...(unequal.length > 0 ? [`As allowed, the candidate had ${unequal.join(", ")}.`] : []),
  ];
}

export function compareRuns(baseline: StoredRun, candidate: StoredRun, settings: GateSettings): Comparison {
  const { before, after, changedTasks } = pairable(baseline, candidate, settings);
  const pairs = pairUp(before.results, after.results).sort((a, b) => byKey(a[0], b[0]));
  if (pairs.length === 0 && !candidate.results.some(({ outcome }) => outcome === "error"))
    throw nothingInCommon(baseline, candidate.manifest);
  const [was, now] = [baseline, candidate].map(
    ({ folder, manifest, results: all }, side): Side => ({
      ...systemOf(manifest),
      ...tally(pairs.map((pair) => pair[side])),
      out: folder,
      digest: digestOfRun(all),
      unpaired: all.length - pairs.length,
    }),
  );
  const evidence = {
    baseline: before,
    candidate: after,
    pairs,
    findings: findingsOn(before.results, after, settings.margin),
  };
  const fault = simulatorFault(baseline, candidate.manifest, settings);
  const judgement: Judgement = fault
    ? { verdict: "undecided", rule: null, reason: fault, furtherSeeds: null }
    : judge(evidence, settings);
  const limits = judgement.verdict === "pass" ? limitsOfPass(baseline, before, candidate) : [];
  return {
    ...judgement,
    reason: [judgement.reason, ...limits].join(" "),
    margin: settings.margin,
    baseline: was,
    candidate: now,
    success: gainOf(pairs),
    ...(now.strictRate !== undefined && { strict: differenceOf(sumsOf(pairs, strictChange)) }),
    progress: differenceOf(sumsOf(pairs, progressChange)),
    tasks: compareTasks(evidence),
    flipped: [-1, 1].flatMap((change) => pairs.filter((pair) => successChange(pair) === change).map(flipOf)),
    differences: differences(baseline.manifest, candidate.manifest),
    changedTasks,
  };
}
