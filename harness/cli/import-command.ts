import { STANDARD_SUITES } from "../../scenes/libero/suites.ts";
import { COMMAND } from "../../sim/command-name.ts";
import { type ImportOptions, type ImportSummary, importLibero } from "../libero/import.ts";
import { EXIT } from "./exit-codes.ts";
import { markResumable } from "./interrupt.ts";
import { printResult, withProgress } from "./output.ts";

/** A suite of which only some tasks are imported cannot be listed. */
const nextStep = ({ suite = [], task = [] }: ImportOptions): string =>
  suite.length === 0 && task.length > 0
    ? `Try one with: ${COMMAND} run --task ${task[0]} --policy scripted --seeds 0`
    : `See them with: ${COMMAND} tasks list --suite ${suite[0]?.toLowerCase() ?? STANDARD_SUITES[0]}`;

const describe = ({ cache, imported, kept, failed }: ImportSummary, options: ImportOptions): string[] => [
  ...failed.map(({ task, message }) => `${task} could not be imported: ${message}`),
  `Tasks imported: ${imported}. Already there: ${kept}. They are in ${cache}`,
  ...(failed.length === 0 ? [nextStep(options)] : []),
];

export async function importLiberoCommand({
  json,
  ...options
}: ImportOptions & { json?: boolean }): Promise<void> {
  markResumable();
  const summary = await withProgress(({ onProgress }) => importLibero(options, onProgress), "tasks");
  printResult(summary, json, () => describe(summary, options));
  if (summary.failed.length > 0) process.exitCode = EXIT.badInput;
}
