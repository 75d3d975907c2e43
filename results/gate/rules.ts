// The gate's two rules for total success. The fixed one may call an equal candidate a regression 2.5% of the time, and
// the sequential one 1.49%. With the 1% of the tasks' test and the 0.01% of the perturbations', that is 5%.

import { sum } from "../statistics/basics.ts";
import { differenceOf, type Sums } from "../statistics/paired.ts";

export type GateVerdict = "pass" | "regression" | "undecided";

/** Judges all pairs at once, by a confidence interval. A candidate that is worse by less than the margin passes. */
export function fixedRule(sums: Sums, margin: number): GateVerdict {
  const [low, high] = differenceOf(sums).interval;
  return low > -margin ? "pass" : high < 0 ? "regression" : "undecided";
}

/** Estimates how many more seeds the fixed rule needs at the current rates. Returns null if `most` are not enough. */
export function furtherSeeds(
  { total, squares, n }: Sums,
  seeds: number,
  margin: number,
  most: number,
): number | null {
  for (let more = 1; more <= most; more++) {
    const times = 1 + more / seeds;
    if (fixedRule({ total: total * times, squares: squares * times, n: n * times }, margin) !== "undecided")
      return more;
  }
  return null;
}

/** Betting fractions. Most suit a 10-point drop between systems that fail on different seeds, and 0.8 a large drop. */
const BETS = [0.15, 0.2, 0.25, 0.4, 0.8];
/** Wealth thresholds. Under the null hypothesis, wealth reaches 1/alpha with probability at most alpha (Ville). */
const DECISIVE = { pass: 1 / 0.025, regression: 1 / 0.0149 };

/**
 * A sequential test by betting, valid after every scene (Waudby-Smith and Ramdas 2024, JRSS B 86:1). One bet is that
 * the candidate is worse, and one that it is within the margin. The scenes' order must not depend on their results.
 */
export class SequentialRule {
  verdict: GateVerdict = "undecided";
  readonly #margin: number;
  #worse = BETS.map(() => 1 / BETS.length);
  #within = this.#worse;
  /** The sum of how far each change lies above minus the margin. */
  #slack = 0;

  constructor(margin: number) {
    this.#margin = margin;
  }

  /** `change` is the candidate's success minus the baseline's, from -1 to 1. `atWorst` counts its errors as failures. */
  add(change: number, atWorst: number): void {
    const room = (atWorst + this.#margin) / (1 + this.#margin);
    this.#worse = this.#worse.map((wealth, i) => wealth * (1 - BETS[i] * change));
    this.#within = this.#within.map((wealth, i) => wealth * (1 + BETS[i] * room));
    this.#slack += change + this.#margin;
    // A drop that looks smaller than the margin may well pass once more scenes have run.
    const isWorse = sum(this.#worse) >= DECISIVE.regression && this.#slack < 0;
    this.verdict = sum(this.#within) >= DECISIVE.pass ? "pass" : isWorse ? "regression" : "undecided";
  }
}
