// The files that CI systems read.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { ROLES } from "../../policies/system/spec.ts";
import { comparisonMarkdown, summaryMarkdown } from "../../results/formats/markdown.ts";
import type { Comparison } from "../../results/gate/comparison.ts";
import type { Summary } from "../../results/summary.ts";
import type { SystemLabel } from "../../results/system.ts";
import { checkDestinations } from "../destinations.ts";
import type { RunOptions } from "../run/setup/options.ts";

export type OutputOptions = Pick<RunOptions, "markdown" | "junit">;

/** Checks the output paths before the work starts, so that a mistake is not found hours later. */
export function checkOutputs(options: RunOptions): void {
  const { markdown, junit, out } = options;
  const inputs = (["task", ...ROLES, "agent", "preset", "modelPrompts"] as const).flatMap(
    (key) => options[key] ?? [],
  );
  checkDestinations({ files: { markdown, junit }, out, makesRun: true, inputs });
}

/** Writes in place rather than atomically, since the path may be a device or a file that a CI system holds open. */
export function writeOutput(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

export async function writeOutputs(
  result: Comparison | (Summary & SystemLabel),
  { markdown, junit }: OutputOptions,
): Promise<void> {
  if (markdown)
    writeOutput(markdown, "verdict" in result ? comparisonMarkdown(result) : summaryMarkdown(result));
  if (!junit) return;
  const { comparisonJunit, summaryJunit } = await import("../../results/formats/junit.ts");
  writeOutput(junit, "verdict" in result ? comparisonJunit(result) : summaryJunit(result));
}
