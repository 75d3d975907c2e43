import { type EpisodeResult, isStrictSuccess, keyOf } from "../record.ts";
import { sceneOf } from "../store/plan.ts";
import { differenceInterval, type Interval, mcNemar, sum } from "./basics.ts";

/** One episode, as two systems finished it. */
export type Pair = readonly [before: EpisodeResult, after: EpisodeResult];

/** A mean difference between two systems. */
export interface Difference {
  /** A share, so 0.1 is 10 points. */
  gain: number;
  interval: Interval;
}

/** How much more often one system succeeds than another, on the episodes that both finished. */
export interface Gain extends Difference {
  pairs: number;
  /** Pairs that only the second system solved, and that only the first did. */
  won: number;
  lost: number;
  p: number;
}

export function pairUp(before: readonly EpisodeResult[], after: readonly EpisodeResult[]): Pair[] {
  const earlier = new Map(before.map((result) => [keyOf(result), result]));
  return after.flatMap((result): Pair[] => {
    const was = earlier.get(keyOf(result));
    return was && was.outcome !== "error" && result.outcome !== "error" ? [[was, result]] : [];
  });
}

/** The pairs as they would be if each of the second system's errors had been a failure. */
export const pairUpAtWorst = (before: readonly EpisodeResult[], after: readonly EpisodeResult[]): Pair[] =>
  pairUp(
    before,
    after.map((result) => (result.outcome === "error" ? { ...result, outcome: "failure" } : result)),
  );

export const successChange = ([before, after]: Pair): number =>
  Number(after.outcome === "success") - Number(before.outcome === "success");

export const strictChange = ([before, after]: Pair): number =>
  Number(isStrictSuccess(after)) - Number(isStrictSuccess(before));

export const progressChange = ([before, after]: Pair): number =>
  after.reached / after.subgoals - before.reached / before.subgoals;

/** What an interval needs of the pairs' differences. */
export interface Sums {
  total: number;
  squares: number;
  n: number;
}

/**
 * The pairs of one cluster tend to be won or lost together. The sums are divided by the design effect of that,
 * which is 1 if each pair is its own cluster. A few clusters can easily lack the rare one that flips whole, so the
 * effect is estimated with `padding` more that do.
 */
export function clusteredSums(changes: readonly { cluster: string; change: number }[], padding = 2): Sums {
  const byCluster = new Map<string, number>();
  let squares = 0;
  for (const { cluster, change } of changes) {
    byCluster.set(cluster, (byCluster.get(cluster) ?? 0) + change);
    squares += change * change;
  }
  const nets = [...byCluster.values()];
  const size = changes.length / (nets.length || 1);
  const together = sum(nets.map((net) => net * net)) + padding * size * size;
  const effect = Math.max(1, together / (squares + padding * size || 1));
  return { total: sum(nets) / effect, squares: squares / effect, n: changes.length / effect };
}

/** The perturbed copies of one scene are a cluster. */
export const sumsOf = (pairs: readonly Pair[], change: (pair: Pair) => number, padding?: number): Sums =>
  clusteredSums(
    pairs.map((pair) => ({ cluster: sceneOf(pair[1]), change: change(pair) })),
    padding,
  );

export const differenceOf = ({ total, squares, n }: Sums): Difference => ({
  gain: n === 0 ? 0 : total / n,
  interval: differenceInterval(total, squares, n),
});

export function gainOf(pairs: readonly Pair[]): Gain {
  // The test asks only whether the flips that were seen could be chance, so it needs no padding.
  const { squares, total } = sumsOf(pairs, successChange, 0);
  const count = (change: number): number => pairs.filter((pair) => successChange(pair) === change).length;
  return {
    pairs: pairs.length,
    won: count(1),
    lost: count(-1),
    ...differenceOf(sumsOf(pairs, successChange)),
    p: mcNemar(Math.round((squares + total) / 2), Math.round((squares - total) / 2)),
  };
}

export const gainOver = (before: readonly EpisodeResult[], after: readonly EpisodeResult[]): Gain =>
  gainOf(pairUp(before, after));
