import { createRequire } from "node:module";
import { type Interval, sum, wilson } from "./basics.ts";

/** The library loads at first use, since most commands never need it. */
const tQuantile = (p: number, degrees: number): number =>
  createRequire(import.meta.url)("jstat").studentt.inv(p, degrees);

/**
 * The 95% interval for a rate over clusters of k hits in n tries: Wilson's, at the sample size that independent tries
 * of the same variance would have (Kish 1965), and with Student's t for the number of clusters.
 */
export function clusteredWilson(clusters: readonly (readonly [k: number, n: number])[]): Interval {
  const { length } = clusters;
  if (length < 2) return [0, 1];
  const tries = sum(clusters.map(([, n]) => n));
  const rate = sum(clusters.map(([k]) => k)) / tries;
  const variance =
    ((length / (length - 1)) * sum(clusters.map(([k, n]) => (k - rate * n) ** 2))) / tries ** 2;
  const effective = rate === 0 || rate === 1 ? length : Math.min(tries, (rate * (1 - rate)) / variance);
  return wilson(rate * effective, effective, tQuantile(0.975, length - 1));
}
