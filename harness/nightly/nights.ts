// `promote` and `trend`, the commands for a folder of nightly runs.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { trendMarkdown } from "../../results/formats/markdown.ts";
import { addPromotion, promotionsIn } from "../../results/gate/nights.ts";
import { type Trend, trendOf } from "../../results/gate/trend.ts";
import { isRun, readRun } from "../../results/store/run-folder.ts";
import { strictObject } from "../../scenes/task/yaml-file.ts";
import { InputError } from "../../sim/errors.ts";
import { FIELDS } from "../run/setup/option-table.ts";
import { checkOptions } from "../run/setup/options.ts";
import { checkOutputs, writeOutput } from "./outputs.ts";

export interface PromoteOptions {
  /** The folder of nightly runs. The default is the run's parent folder. */
  nights?: string;
}

export interface Promotion {
  nights: string;
  baseline: string;
  /** The previous baseline, if there was one. */
  replaced: string | null;
}

export interface TrendOptions {
  markdown?: string;
}

/** Makes a run the baseline of a folder of nights. */
export async function promote(folder: string, options: PromoteOptions = {}): Promise<Promotion> {
  const { nights = join(folder, "..") } = checkOptions(strictObject({ nights: FIELDS.out }), options);
  const run = readRun(folder);
  if (isRun(nights))
    throw new InputError(`${nights} is a run, and cannot be a folder of nights. Give another with --nights`);
  const before = promotionsIn(nights).at(-1);
  mkdirSync(nights, { recursive: true });
  addPromotion(nights, run);
  return { nights, baseline: folder, replaced: before ? join(nights, before.run) : null };
}

export async function trend(nights: string, options: TrendOptions = {}): Promise<Trend> {
  const checked = checkOptions(strictObject({ markdown: FIELDS.markdown }), options);
  checkOutputs(checked);
  const found = trendOf(nights);
  if (checked.markdown) writeOutput(checked.markdown, trendMarkdown(found));
  return found;
}
