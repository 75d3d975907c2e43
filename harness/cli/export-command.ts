import { exportDataset } from "../export/export.ts";
import type { ExportKind, ExportOptions, ExportResult } from "../export/options.ts";
import { print, printJson, withProgress } from "./output.ts";

const counted = (counts: object): string =>
  Object.entries(counts)
    .map(([name, count]) => `${count} ${name}`)
    .join(", ");

const describe = ({ out, rows, episodes, splits, labels, tags, leftOut }: ExportResult): string[] => [
  `rows      ${rows} from ${episodes} episodes (${counted(splits)})`,
  ...(labels && tags && leftOut
    ? [
        `labels    ${labels.done} done, ${labels.notDone} not done`,
        `tags      ${counted(tags)}`,
        `left out  ${leftOut.hidden} whose answer is hidden, ${leftOut.unclear} whose answer is unclear`,
      ]
    : []),
  `folder    ${out}`,
];

export async function exportCommand(
  kind: string,
  runs: string[],
  { json, ...options }: ExportOptions & { json?: boolean },
): Promise<void> {
  const result = await withProgress(
    (observer) => exportDataset(kind as ExportKind, runs, options, observer),
    "frames",
  );
  if (json) printJson(result);
  else print(describe(result));
}
