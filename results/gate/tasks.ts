// Judges each task by itself, since one that collapses hardly moves the total.

import type { EpisodeResult } from "../record.ts";
import { fairTails, sum } from "../statistics/basics.ts";
import { type Pair, successChange } from "../statistics/paired.ts";

/** The tasks' share of the gate's 5% of false alarms. */
const ALPHA = 0.01;
/** A task with no successes left blocks a pass at this adjusted p. Losing three of three seeds gives 0.125. */
const DOUBTFUL_P = 0.15;
/** The lead of solved over lost scenes that clears a task. One that keeps a fifth of its successes has a 1 in 16 chance. */
const LEAD_TO_CLEAR = 2;
/** Tolerance for tail probabilities that are equal except for floating-point rounding. */
const ROUNDING = 1 + 1e-9;

/** A task's scenes so far. Perturbed copies of a scene tend to flip together, so they count as one, by their net change. */
export class TaskCount {
  won = 0;
  lost = 0;
  /** Scenes in which the candidate had a success and no net loss. */
  solved = 0;
  pairs = 0;
  /** The candidate's successes minus the baseline's. */
  change = 0;
  /** The baseline's scenes that the candidate is yet to run: how many it could win or lose, and their episodes. */
  readonly open = { scenes: 0, winnable: 0, losable: 0, successes: 0, failures: 0 };

  /** Adds a baseline scene to `open`, or removes it if `sign` is -1. */
  expect(scene: readonly EpisodeResult[], sign = 1): void {
    const [successes, failures] = ["success", "failure"].map(
      (outcome) => scene.filter((result) => result.outcome === outcome).length,
    );
    this.open.scenes += sign * Number(successes + failures > 0);
    this.open.winnable += sign * Number(failures > 0);
    this.open.losable += sign * Number(successes > 0);
    this.open.successes += sign * successes;
    this.open.failures += sign * failures;
  }

  add(scene: readonly Pair[]): void {
    const net = sum(scene.map(successChange));
    this.won += Number(net > 0);
    this.lost += Number(net < 0);
    this.solved += Number(net >= 0 && scene.some(([, after]) => after.outcome === "success"));
    this.pairs += scene.length;
    this.change += net;
  }
}

/** The exact one-sided sign test: the chance that an equal system has `many` or more of `many + few` flips go one way. */
export const signTest = (many: number, few: number): number => fairTails(many + few)[few];

/**
 * Adjusts the tasks' p-values for multiple testing, by Benjamini-Hochberg as modified for discrete tests (Heyse 2011).
 * Each task contributes only the probability that its own flips could give so small a p-value. An unfinished task
 * contributes its upper bound, so a finding holds however the run continues.
 */
function adjust(counts: readonly TaskCount[], ps: readonly number[]): number[] {
  const finished = new Map<number, number>();
  for (const { won, lost, open } of counts)
    if (open.scenes === 0) finished.set(won + lost, (finished.get(won + lost) ?? 0) + 1);
  const tails = [...finished].map(([flips, tasks]) => ({ tasks, chances: fairTails(flips) }));
  const leastOfUnfinished = counts
    .filter(({ open }) => open.scenes > 0)
    .map(({ won, lost, open }) => 0.5 ** (won + lost + open.scenes));
  const expectedAt = (p: number): number =>
    sum(tails.map(({ tasks, chances }) => tasks * (chances.findLast((each) => each <= p * ROUNDING) ?? 0))) +
    p * leastOfUnfinished.filter((least) => least <= p * ROUNDING).length;

  const adjusted = new Map([[1, 1]]);
  let ceiling = 1;
  for (const [i, p] of ps.toSorted((a, b) => b - a).entries()) {
    if (adjusted.has(p)) continue;
    ceiling = Math.min(ceiling, expectedAt(p) / (ps.length - i));
    adjusted.set(p, ceiling);
  }
  return ps.map((p) => adjusted.get(p) ?? 1);
}

export interface TaskFinding {
  /** One-sided, in the direction of the change, and adjusted for the number of tasks. */
  adjustedP: number;
  /** `worse` is a drop past the margin that chance does not explain. It fails the gate. */
  moved: "better" | "worse" | null;
  /** The task has no successes left, but too few seeds to tell that from chance. */
  doubtful: boolean;
}

/** Scenes not yet run are assumed to go against the change, so a task that has `moved` would in the full run too. */
export function judgeTasks(counts: readonly TaskCount[], margin: number): TaskFinding[] {
  const worse = adjust(
    counts,
    counts.map(({ won, lost, open }) => (lost > won ? signTest(lost, won + open.winnable) : 1)),
  );
  const better = adjust(
    counts,
    counts.map(({ won, lost, open }) => (won > lost ? signTest(won, lost + open.losable) : 1)),
  );
  return counts.map(({ change, pairs, solved, open }, i) => {
    const pastMargin = change + open.failures < -margin * (pairs + open.successes + open.failures);
    const moved = worse[i] <= ALPHA && pastMargin ? "worse" : better[i] <= ALPHA ? "better" : null;
    return {
      adjustedP: Math.min(worse[i], better[i]),
      moved,
      doubtful: !moved && pastMargin && solved === 0 && worse[i] <= DOUBTFUL_P,
    };
  });
}

/** Whether the task's results so far would block a pass, before adjusting for multiple testing. */
export const isSuspect = ({ won, lost, solved, change, pairs }: TaskCount, margin: number): boolean =>
  change < -margin * pairs && signTest(lost, won) <= (solved === 0 ? DOUBTFUL_P : ALPHA);

/** Whether a task's further scenes could still show that it has collapsed. */
export function couldCollapse(count: TaskCount, margin: number): boolean {
  const { won, lost, solved, open } = count;
  if (isSuspect(count, margin)) return true;
  if (open.losable === 0 || solved - lost >= LEAD_TO_CLEAR) return false;
  return solved === 0 || signTest(lost + open.losable, won) <= ALPHA;
}
