import { counted, listCounts } from "../../results/formats/figures.ts";
import { exportDataset } from "../benchmarks/export/export.ts";
import type { ExportKind, ExportOptions, ExportResult } from "../benchmarks/export/options.ts";
import { printResult, withProgress } from "./output.ts";

const PROGRESS_UNITS: Record<string, string> = {
  causal: "questions",
  "grounded-plans": "plans",
  objects: "scenes",
};

function describe(result: ExportResult): string[] {
  const { out, rows, episodes, splits, labels, tags, leftOut, lengths, types, rejected } = result;
  const lines = [`rows      ${rows} from ${counted(episodes, "episode", String)} (${listCounts(splits)})`];
  if (labels && tags && leftOut)
    lines.push(
      `labels    ${labels.done} done, ${labels.notDone} not done`,
      `tags      ${listCounts(tags)}`,
      `left out  ${leftOut.hidden} whose answer is hidden, ${leftOut.unclear} whose answer is unclear, ${leftOut.unmatched} whose answer the robot's state gives away`,
    );
  if (lengths && leftOut) {
    const bins = Object.entries(lengths).map(([bin, count]) => `${count} with ${bin} actions`);
    lines.push(`lengths   ${bins.join(", ")}`, `left out  ${listCounts(leftOut)}`);
  }
  if (types && rejected) lines.push(`types     ${listCounts(types)}`, `rejected  ${listCounts(rejected)}`);
  return [...lines, `folder    ${out}`];
}

export async function exportCommand(
  kind: string,
  runs: string[],
  { json, ...options }: ExportOptions & { json?: boolean },
): Promise<void> {
  const result = await withProgress(
    (observer) => exportDataset(kind as ExportKind, runs, options, observer),
    PROGRESS_UNITS[kind] ?? "frames",
  );
  printResult(result, json, describe);
}
