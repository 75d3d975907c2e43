// Keeps pairs of frames from making one value of a feature more often true than false.
import type { Candidate } from "./selection.ts";

/** The imbalance that any number of pairs may have, so that a small run still gives rows. */
const LEAST_ALLOWED = 12;

/** Sorts candidates into bins by a feature. Its imbalance is the sum, over bins, of the true rows in excess of the false. */
export class Balance {
  readonly #binOf: (candidate: Candidate) => number;
  readonly #share: number;
  /** For each bin, the true rows less the false ones. */
  readonly #surplus: number[] = [];
  #imbalance = 0;
  #pairs = 0;

  /** `share` limits the imbalance, as a share of the pairs. A rule that sees only the bin gains at most half of it. */
  constructor(binOf: (candidate: Candidate) => number, share: number) {
    this.#binOf = binOf;
    this.#share = share;
  }

  /** By how much a pair would raise the imbalance: -1, 0 or 1. */
  skew(done: Candidate, undone: Candidate): number {
    const [up, down] = [this.#binOf(done), this.#binOf(undone)];
    return up === down ? 0 : Number((this.#surplus[up] ?? 0) >= 0) - Number((this.#surplus[down] ?? 0) > 0);
  }

  allows(done: Candidate, undone: Candidate): boolean {
    return (
      this.#imbalance < Math.max(LEAST_ALLOWED, this.#share * this.#pairs) || this.skew(done, undone) <= 0
    );
  }

  add(done: Candidate, undone: Candidate): void {
    this.#imbalance += this.skew(done, undone);
    this.#pairs++;
    for (const each of [done, undone]) {
      const bin = this.#binOf(each);
      this.#surplus[bin] = (this.#surplus[bin] ?? 0) + (each.label ? 1 : -1);
    }
  }
}

/** Bins that hold about as many candidates each, so that they are fine where values crowd. */
export function quantileBins(
  candidates: readonly Candidate[],
  numberOf: (candidate: Candidate) => number,
  bins: number,
): (candidate: Candidate) => number {
  const values = Float64Array.from(candidates, numberOf).sort();
  const edges = Array.from(
    { length: bins - 1 },
    (_, i) => values[Math.floor(((i + 1) * values.length) / bins)],
  );
  return (candidate) => {
    const value = numberOf(candidate);
    return edges.findLastIndex((edge) => edge <= value) + 1;
  };
}
