import { COMMAND } from "../../sim/command-name.ts";
import { type ImportOptions, type ImportSummary, importLibero } from "../libero/import.ts";
import { EXIT } from "./exit-codes.ts";
import { printResult, withProgress } from "./output.ts";

const describe = ({ cache, suites, imported, kept, failed }: ImportSummary): string[] => [
  ...failed.map(({ task, message }) => `${task} could not be imported: ${message}`),
  `Tasks imported: ${imported}. Already there: ${kept}. They are in ${cache}`,
  ...(failed.length === 0 ? [`See them with: ${COMMAND} tasks list --suite ${suites[0]}`] : []),
];

export async function importLiberoCommand({
  json,
  ...options
}: ImportOptions & { json?: boolean }): Promise<void> {
  const summary = await withProgress(({ onProgress }) => importLibero(options, onProgress), "tasks");
  printResult(summary, json, describe);
  if (summary.failed.length > 0) process.exitCode = EXIT.badInput;
}
