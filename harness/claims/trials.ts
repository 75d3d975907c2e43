// Rates and paired gains for the claims' tables. The trials of one task count as a cluster.
import { percent, points, span } from "../../results/formats/figures.ts";
import { table } from "../../results/formats/markdown.ts";
import { groupBy } from "../../results/group-by.ts";
import { clusteredWilson } from "../../results/statistics/clustered.ts";
import { clusteredSums, differenceOf } from "../../results/statistics/paired.ts";

/** An episode, or an answer to a row. Systems that meet the same one give it the same id. */
export interface Trial {
  id: string;
  task: string;
  success: boolean;
}

const successesIn = (trials: readonly Trial[]): number => trials.filter(({ success }) => success).length;

/** As in "45 of 50, 90.0% (78.6% to 95.7%)". */
export function rateCell(trials: readonly Trial[]): string {
  if (trials.length === 0) return "-";
  const tasks = [...groupBy(trials, ({ task }) => task).values()];
  const interval = clusteredWilson(tasks.map((own) => [successesIn(own), own.length]));
  const successes = successesIn(trials);
  return `${successes} of ${trials.length}, ${percent(successes / trials.length)} (${span(interval, percent)})`;
}

/** In points, on the trials that both systems met. */
export function gainCell(before: readonly Trial[], after: readonly Trial[]): string {
  const earlier = new Map(before.map(({ id, success }) => [id, success]));
  const changes = after
    .filter(({ id }) => earlier.has(id))
    .map(({ id, task, success }) => ({ cluster: task, change: Number(success) - Number(earlier.get(id)) }));
  if (changes.length === 0) return "-";
  const { gain, interval } = differenceOf(clusteredSums(changes));
  return `${points(gain)} (${span(interval, points)})`;
}

export const markdownTable = (rows: string[][]): string =>
  table({ aligns: "l".repeat(rows[0].length), rows });
