import { z } from "zod";
import { type Comparison, compareRuns } from "../../results/gate/comparison.ts";
import { readBaseline } from "../../results/gate/nights.ts";
import { saveComparison } from "../../results/store/findings.ts";
import { listFirstFew } from "../../results/store/manifest.ts";
import { readRun } from "../../results/store/run-folder.ts";
import { strictObject } from "../../scenes/task/yaml-file.ts";
import { InputError } from "../../sim/errors.ts";
import type { Observer } from "../observer.ts";
import { FIELDS } from "../run/setup/option-table.ts";
import { checkOptions } from "../run/setup/options.ts";
import { checkOutputs, type OutputOptions, writeOutputs } from "./outputs.ts";
import { GATE_FIELDS, type GateOptions, gateSettings } from "./settings.ts";

export interface CompareOptions extends GateOptions, OutputOptions {
  /** Keep the comparison in the candidate's folder, for `report` and `trend`. */
  save?: boolean;
}

const { markdown, junit } = FIELDS;
const schema = strictObject({ ...GATE_FIELDS, markdown, junit, save: z.boolean().optional() });

/** Pairs two runs' episodes, and gives a verdict. `baseline` may be a folder of nights. */
export async function compare(
  baseline: string,
  candidate: string,
  options: CompareOptions = {},
  observer: Observer = {},
): Promise<Comparison> {
  const checked = checkOptions(schema, options);
  checkOutputs(checked);
  const [before, after] = [readBaseline(baseline), readRun(candidate)];
  const settings = gateSettings({ ...checked, baseline }, [before, after], observer);
  const stored = new Set([before, after].flatMap(({ manifest }) => manifest.tasks.map(({ id }) => id)));
  const absent = settings.subset?.tasks?.filter((id) => !stored.has(id)) ?? [];
  if (absent.length > 0)
    throw new InputError(
      `no run has these of the tasks that are to be compared: ${listFirstFew(absent, ", ")}`,
    );
  const comparison = compareRuns(before, after, settings);
  if (checked.save) saveComparison(comparison, after);
  await writeOutputs(comparison, checked);
  return comparison;
}
