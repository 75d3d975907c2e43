import { overallTable, remarks, taskTable, trendTable } from "../../results/formats/comparison.ts";
import { VERDICTS } from "../../results/formats/figures.ts";
import type { Comparison } from "../../results/gate/comparison.ts";
import { type CompareOptions, compare } from "../nightly/compare.ts";
import { type PromoteOptions, promote, type TrendOptions, trend } from "../nightly/nights.ts";
import { EXIT } from "./exit-codes.ts";
import { printResult, table, withProgress } from "./output.ts";

type Flags<Options> = Options & { json?: boolean };

export const VERDICT_EXITS = { pass: 0, regression: EXIT.failedCheck, undecided: EXIT.inconclusive };

export const comparisonLines = (comparison: Comparison): string[] => [
  ...[overallTable(comparison), taskTable(comparison)].flatMap((each) =>
    each ? [...table(each.aligns, each.rows), ""] : [],
  ),
  ...remarks(comparison).map(([label, text]) => `${label.padEnd(9)} ${text}`),
  "",
  ...`${VERDICTS[comparison.verdict]}. ${comparison.reason}`.split("\n"),
];

export async function compareCommand(
  baseline: string,
  candidate: string,
  { json, ...options }: Flags<CompareOptions>,
): Promise<void> {
  const comparison = await withProgress((observer) => compare(baseline, candidate, options, observer));
  printResult(comparison, json, comparisonLines);
  process.exitCode = VERDICT_EXITS[comparison.verdict];
}

export async function promoteCommand(
  folder: string,
  { json, ...options }: Flags<PromoteOptions>,
): Promise<void> {
  const promotion = await promote(folder, options);
  const { nights, baseline, replaced } = promotion;
  printResult(promotion, json, () => [
    `${baseline} is now the baseline${replaced ? `, in place of ${replaced}` : ""}. To use it: --baseline ${nights}`,
  ]);
}

export async function trendCommand(nights: string, { json, ...options }: Flags<TrendOptions>): Promise<void> {
  const found = await trend(nights, options);
  const { aligns, rows } = trendTable(found);
  printResult(found, json, () => [
    ...table(aligns, rows),
    ...found.unreadable.map(({ message }) => `left out: ${message}`),
  ]);
}
