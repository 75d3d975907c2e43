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

export const mean = (values: readonly number[]): number | null =>
  values.length === 0 ? null : values.reduce((sum, value) => sum + value, 0) / values.length;
