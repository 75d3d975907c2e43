import { groupBy } from "../../../results/group-by.ts";
import { type Interval, sum } from "../../../results/statistics/basics.ts";
import { clusteredWilson } from "../../../results/statistics/clustered.ts";
import type { Labels } from "../datasets/reader.ts";
import type { RowScore, Scorer } from "./kinds.ts";

export interface Rate {
  hits: number;
  count: number;
  rate: number;
  /** Wilson's at 95%, with the rows of one scene as a cluster. */
  interval: Interval;
  /** What the trivial answer gets on the same rows. */
  baseline: number;
}

export type Rates = Record<string, Rate>;

interface JudgedRow {
  row: Labels;
  credit: RowScore;
  trivial: RowScore;
}

/** A rate that no row counts toward is left out. */
function ratesOf(names: readonly string[], judged: readonly JudgedRow[]): Rates {
  const rates: Rates = {};
  for (const name of names) {
    const scenes = new Map<string, [number, number]>();
    for (const { row, credit } of judged) {
      const [k, n] = scenes.get(row.scene) ?? [0, 0];
      if (credit[name]) scenes.set(row.scene, [k + credit[name][0], n + credit[name][1]]);
    }
    const clusters = [...scenes.values()];
    const [hits, count] = [0, 1].map((i) => sum(clusters.map((cluster) => cluster[i])));
    const baseline =
      sum(judged.map(({ credit, trivial }) => (credit[name] && trivial[name]?.[0]) ?? 0)) / count;
    if (count > 0)
      rates[name] = { hits, count, rate: hits / count, interval: clusteredWilson(clusters), baseline };
  }
  return rates;
}

/** The first rate again, with the rows weighted so that each class has the same weight. */
function meanOf(name: string, classOf: (row: Labels) => string, judged: readonly JudgedRow[]): Rates {
  const classes = groupBy(judged, ({ row }) => classOf(row));
  const weighted = judged.map(({ row, credit, trivial }): JudgedRow => {
    const weight = judged.length / classes.size / (classes.get(classOf(row))?.length ?? 1);
    const weigh = (each: RowScore): RowScore => ({ mean: [weight * (each[name]?.[0] ?? 0), weight] });
    return { row, credit: weigh(credit), trivial: weigh(trivial) };
  });
  const { mean } = ratesOf(["mean"], weighted);
  return mean ? { mean: { ...mean, hits: Math.round(mean.hits), count: judged.length } } : {};
}

/** Over all rows, and by the kind's own groups, or by tag. Rows that have no tags go by family. */
export function scoreRows(
  kind: Scorer,
  rows: readonly Labels[],
  answerOf: (row: Labels) => unknown,
): { rates: Rates; groups: { name: string; rows: number; rates: Rates }[] } {
  const judged = rows.map((row) => ({
    row,
    credit: kind.judge(row, answerOf(row)),
    trivial: kind.judge(row, kind.baseline.answer(row)),
  }));
  const groups = new Map<string, JudgedRow[]>();
  for (const each of judged) {
    const { tags, family } = each.row;
    for (const name of kind.groups?.(each.row) ?? (tags.length > 0 ? tags : family ? [family] : [])) {
      if (!groups.get(name)?.push(each)) groups.set(name, [each]);
    }
  }
  return {
    rates: {
      ...ratesOf(kind.rates, judged),
      ...(kind.meanOver && meanOf(kind.rates[0], kind.meanOver, judged)),
    },
    groups: [...groups]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, members]) => ({ name, rows: members.length, rates: ratesOf(kind.rates, members) })),
  };
}
