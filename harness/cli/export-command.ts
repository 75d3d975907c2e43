import { exportDataset } from "../benchmarks/export/export.ts";
import type { ExportKind, ExportOptions, ExportResult } from "../benchmarks/export/options.ts";
import { print, printJson, withProgress } from "./output.ts";

const counted = (counts: object): string =>
  Object.entries(counts)
    .map(([name, count]) => `${count} ${name}`)
    .join(", ");

const describe = ({
  out,
  rows,
  episodes,
  splits,
  labels,
  tags,
  leftOut,
  lengths,
  types,
  rejected,
}: ExportResult): string[] => [
  `rows      ${rows} from ${episodes} ${episodes === 1 ? "episode" : "episodes"} (${counted(splits)})`,
  ...(labels && tags && leftOut
    ? [
        `labels    ${labels.done} done, ${labels.notDone} not done`,
        `tags      ${counted(tags)}`,
        `left out  ${leftOut.hidden} whose answer is hidden, ${leftOut.unclear} whose answer is unclear`,
      ]
    : []),
  ...(lengths && leftOut
    ? [
        `lengths   ${Object.entries(lengths)
          .map(([bin, count]) => `${count} with ${bin} actions`)
          .join(", ")}`,
        `left out  ${counted(leftOut)}`,
      ]
    : []),
  ...(types && rejected ? [`types     ${counted(types)}`, `rejected  ${counted(rejected)}`] : []),
  `folder    ${out}`,
];

export async function exportCommand(
  kind: string,
  runs: string[],
  { json, ...options }: ExportOptions & { json?: boolean },
): Promise<void> {
  const result = await withProgress(
    (observer) => exportDataset(kind as ExportKind, runs, options, observer),
    kind === "causal" ? "questions" : kind === "grounded-plans" ? "plans" : "frames",
  );
  if (json) printJson(result);
  else print(describe(result));
}
