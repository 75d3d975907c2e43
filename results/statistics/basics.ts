export type Interval = [low: number, high: number];

/** The normal quantile for a two-sided 95% interval. */
const Z = 1.959963984540054;

/** The 95% score interval for k of n (Wilson 1927, JASA 22:209). With n = 0 it is all of [0, 1]. */
export function wilson(k: number, n: number): Interval {
  if (n === 0) return [0, 1];
  const centre = (k + (Z * Z) / 2) / (n + Z * Z);
  const half = (Z * Math.sqrt((k * (n - k)) / n + (Z * Z) / 4)) / (n + Z * Z);
  return [k === 0 ? 0 : centre - half, k === n ? 1 : centre + half];
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const mean = (values: readonly number[]): number | null =>
  values.length === 0 ? null : sum(values) / values.length;

/**
 * Student's 95% interval for the mean of independent values. The quantile is by its series in 1 / df (Abramowitz
 * and Stegun 26.7.5), which is within 1% from five values on.
 */
export function meanInterval(values: readonly number[]): Interval {
  const [n, df] = [values.length, values.length - 1];
  const t =
    Z +
    (Z ** 3 + Z) / (4 * df) +
    (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / (96 * df ** 2) +
    (3 * Z ** 7 + 19 * Z ** 5 + 17 * Z ** 3 - 15 * Z) / (384 * df ** 3);
  const centre = sum(values) / n;
  const half = t * Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / df / n);
  return [centre - half, centre + half];
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * The 95% interval for a mean of n differences from -1 to 1, given their sum and the sum of their squares. Two
 * more at the extremes keep it from shrinking to a point when none differs (Bonett and Price 2012, JEBS 37:479).
 */
export function differenceInterval(total: number, squares: number, n: number): Interval {
  const centre = total / (n + 2);
  const half = Z * Math.sqrt(((squares + 2) / (n + 2) - centre * centre) / (n + 2));
  return [Math.max(-1, centre - half), Math.min(1, centre + half)];
}

/** The two-sided mid-p McNemar test (Fagerland, Lydersen and Laake 2013, BMC Med Res Methodol 13:91). */
export function mcNemar(won: number, lost: number): number {
  const [n, fewer] = [won + lost, Math.min(won, lost)];
  let logChance = -n * Math.LN2;
  let tail = 0;
  for (let k = 0; k < fewer; k++) {
    tail += Math.exp(logChance);
    logChance += Math.log((n - k) / (k + 1));
  }
  return Math.min(1, 2 * tail + Math.exp(logChance));
}

/** For each k from 0 to n, the chance of at most k heads in n tosses of a fair coin. */
export function fairTails(n: number): number[] {
  let [logChance, tail] = [-n * Math.LN2, 0];
  return Array.from({ length: n + 1 }, (_, k) => {
    tail += Math.exp(logChance);
    logChance += Math.log((n - k) / (k + 1));
    return Math.min(1, tail);
  });
}

/** p-values adjusted for being tested together (Holm 1979, Scand J Stat 6:65), in the order given. */
export function holm(ps: readonly number[]): number[] {
  const adjusted = [...ps];
  let floor = 0;
  for (const [rank, i] of [...ps.keys()].sort((a, b) => ps[a] - ps[b]).entries()) {
    floor = Math.max(floor, Math.min(1, (ps.length - rank) * ps[i]));
    adjusted[i] = floor;
  }
  return adjusted;
}
