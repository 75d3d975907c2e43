// The statistics that LeRobot's policies normalise by.
const QUANTILES = { q01: 0.01, q10: 0.1, q50: 0.5, q90: 0.9, q99: 0.99 };
const MOST_KEPT = 40_000;

/** The statistics of one number of a feature. */
export type Summary = Record<"min" | "max" | "mean" | "std" | keyof typeof QUANTILES, number>;

/** Quantiles come from an even sample, which bounds the memory. */
export class RunningStats {
  #count = 0;
  #stride = 1;
  #kept: (readonly number[])[] = [];
  readonly #axes: { min: number; max: number; mean: number; squares: number }[] = [];

  add(vector: readonly number[]): void {
    if (this.#count++ % this.#stride === 0) this.#kept.push(vector);
    if (this.#kept.length === MOST_KEPT) {
      this.#kept = this.#kept.filter((_, i) => i % 2 === 0);
      this.#stride *= 2;
    }
    vector.forEach((value, i) => {
      this.#axes[i] ??= { min: value, max: value, mean: 0, squares: 0 };
      const axis = this.#axes[i];
      const change = value - axis.mean;
      axis.mean += change / this.#count;
      axis.squares += change * (value - axis.mean);
      axis.min = Math.min(axis.min, value);
      axis.max = Math.max(axis.max, value);
    });
  }

  summaries(): Summary[] {
    return this.#axes.map(({ min, max, mean, squares }, i) => {
      const sorted = Float64Array.from(this.#kept, (vector) => vector[i]).sort();
      const quantiles = Object.entries(QUANTILES).map(([name, share]) => [
        name,
        sorted[Math.round(share * (sorted.length - 1))],
      ]);
      return { min, max, mean, std: Math.sqrt(squares / this.#count), ...Object.fromEntries(quantiles) };
    });
  }
}
