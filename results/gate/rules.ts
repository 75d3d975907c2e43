// The gate's two rules for total success. The fixed one may call an equal candidate a regression 2.5% of the time, and
// the sequential one 1.49%. With the 1% of the tasks' test and the 0.01% of the perturbations', that is 5%.

import { sum } from "../statistics/basics.ts";
import { differenceOf, type Sums } from "../statistics/paired.ts";

export type GateVerdict = "pass" | "regression" | "undecided";

/** For all pairs at once. A candidate that is worse, but by less than the margin, passes. */
export function fixedRule(sums: Sums, margin: number): GateVerdict {
  const [low, high] = differenceOf(sums).interval;
  return low > -margin ? "pass" : high < 0 ? "regression" : "undecided";
}

/** How many more seeds the fixed rule would need, if they went as the `seeds` so far did. Null if `most` would not do. */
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

/** Most are near the best bet on a drop of 10 points between systems that fail on unlike seeds. The last ends a plain case soon. */
const BETS = [0.15, 0.2, 0.25, 0.4, 0.8];
/** A fair game multiplies a stake by this much with a chance of at most its inverse (Ville's inequality). */
const DECISIVE = { pass: 1 / 0.025, regression: 1 / 0.0149 };

/**
 * For one scene after another, in an order that their results have no part in. It bets that the candidate is worse, and
 * that it is within the margin, and may be asked after every scene (Waudby-Smith and Ramdas 2024, JRSS B 86:1).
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
