import { join } from "node:path";
import { z } from "zod";
import type { GateVerdict } from "../../results/gate/rules.ts";
import { gatherFindings } from "../../results/report/findings.ts";
import { checkNoOverwrite, writeReport } from "../../results/report/folder.ts";
import { readRun } from "../../results/store/run-folder.ts";
import { strictObject } from "../../scenes/task/yaml-file.ts";
import { checkOutFolder } from "../destinations.ts";
import { GATE_FIELDS, type GateOptions, gateSettings } from "../nightly/settings.ts";
import type { Observer } from "../observer.ts";
import { FIELDS } from "../run/setup/option-table.ts";
import { checkOptions } from "../run/setup/options.ts";
import { notUsed } from "../run/setup/unused.ts";
import { commandsOf } from "./commands.ts";

export interface ReportOptions extends GateOptions {
  /** The default is report/ in the run folder. */
  out?: string;
  /** A run, or a folder of nights. The default is the comparison that `run --baseline` or `compare --save` kept. */
  baseline?: string;
  /** A folder of runs. The default is the run's parent, if that has a baseline. */
  nights?: string;
  /** Runs to set beside this one, as `table` does. */
  others?: string[];
}

export interface ReportResult {
  /** The path of index.html. */
  page: string;
  episodes: number;
  /** Null if there is no comparison. */
  verdict: GateVerdict | null;
  /** What the page warns of, such as records that are damaged. */
  notices: string[];
}

const { out, baseline } = FIELDS;
const schema = strictObject({
  ...GATE_FIELDS,
  out,
  baseline,
  nights: out,
  others: z.array(z.string()).optional(),
});

/** Writes a folder with a page about a run. It needs neither the run nor a network to be read. */
export async function report(
  folder: string,
  options: ReportOptions = {},
  observer: Observer = {},
): Promise<ReportResult> {
  const { out = join(folder, "report"), ...checked } = checkOptions(schema, options);
  const run = readRun(folder);
  checkNoOverwrite(out);
  checkOutFolder(out, "report");
  for (const note of notUsed(
    checked,
    (Object.keys(GATE_FIELDS) as (keyof GateOptions)[]).filter(
      (key) => key !== "allowEasier" || !checked.others?.length,
    ),
    !checked.baseline && "it goes with --baseline",
  ))
    observer.onNote?.(note);
  const findings = gatherFindings(run, { ...checked, gate: gateSettings(checked, [run], observer) });
  const { page, notices } = await writeReport(out, run, findings, commandsOf, (done, total) =>
    observer.onProgress?.(done, total),
  );
  for (const notice of notices) observer.onNote?.(notice);
  return { page, episodes: run.results.length, verdict: findings.comparison?.verdict ?? null, notices };
}
