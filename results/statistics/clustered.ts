import { type Interval, sum, wilson } from "./basics.ts";

/**
 * The 95% interval for a rate over clusters of k hits in n tries: Wilson's, at the sample size that independent tries
 * of the same variance would have (Kish 1965). A few clusters can easily lack the rare one that fails whole, so the
 * variance is estimated with two more of the mean size: one of hits and one of misses.
 */
export function clusteredWilson(clusters: readonly (readonly [k: number, n: number])[]): Interval {
  if (clusters.length < 2) return [0, 1];
  const [hits, tries] = [0, 1].map((i) => sum(clusters.map((cluster) => cluster[i])));
  const size = tries / clusters.length;
  const padded = [...clusters, [0, size], [size, size]];
  const rate = (hits + size) / (tries + 2 * size);
  const ifIndependent = (tries + 2 * size) * rate * (1 - rate);
  const designEffect = Math.max(1, sum(padded.map(([k, n]) => (k - rate * n) ** 2)) / ifIndependent);
  return wilson(hits / designEffect, tries / designEffect);
}
