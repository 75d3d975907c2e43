import { compareRuns, nothingInCommon, pairable } from "../../results/gate/comparison.ts";
import { baselineFault, simulatorFault, termsFault } from "../../results/gate/judge.ts";
import { readBaseline } from "../../results/gate/nights.ts";
import { Sequence } from "../../results/gate/sequence.ts";
import { saveComparison } from "../../results/store/findings.ts";
import type { Manifest } from "../../results/store/manifest.ts";
import { planOf, sceneOf } from "../../results/store/plan.ts";
import { readRun } from "../../results/store/run-folder.ts";
import { InputError } from "../../sim/errors.ts";
import { flagsOf, quoted } from "../command-line.ts";
import { inheritedOptions } from "../nightly/like-baseline.ts";
import { checkOutputs, writeOutputs } from "../nightly/outputs.ts";
import { gateSettings } from "../nightly/settings.ts";
import type { Observer } from "../observer.ts";
import type { Job } from "../workers/job.ts";
import { execute } from "./execute.ts";
import { jobOf, newFolder } from "./setup/job.ts";
import { type CheckedOptions, checkOptions, type RunOptions, runOptionsSchema } from "./setup/options.ts";
import { unusedOptions } from "./setup/unused.ts";
import type { RunSummary } from "./summary.ts";

type Given = CheckedOptions & { out: string };

/** Warns about unused options only if the user gave them, not if they were inherited from a baseline. */
async function planJob(given: Given, options: Given, observer: Observer): Promise<Job> {
  const job = await jobOf(options);
  for (const note of unusedOptions(given, job)) observer.onNote?.(note);
  return job;
}

async function runAgainst(given: Given & { baseline: string }, observer: Observer): Promise<RunSummary> {
  if (given.shard)
    throw new InputError("--baseline cannot go with --shard: merge the shards, and then compare");
  const baseline = readBaseline(given.baseline);
  const fault = baselineFault(baseline);
  if (fault) throw new InputError(fault);
  const inherited = inheritedOptions(given, baseline.manifest);
  observer.onNote?.(`From the baseline: ${flagsOf(inherited).map(quoted).join(" ") || "nothing"}`);
  const options = { ...given, ...inherited };
  const job = await planJob(given, options, observer);
  const settings = gateSettings(given, [baseline], observer);

  const sequence = (manifest: Manifest): Sequence | undefined => {
    const { before } = pairable(baseline, { folder: given.out, manifest, results: [] }, settings);
    const [plan, scenes] = [planOf(manifest), new Set(before.results.map(sceneOf))];
    if (!plan.scenes.some((scene) => scenes.has(sceneOf(scene)))) throw nothingInCommon(baseline, manifest);
    // Warn now as well as in the verdict, which may be hours away.
    const unequal = simulatorFault(baseline, manifest, settings) ?? termsFault(baseline, manifest, settings);
    if (unequal) for (const line of `This run cannot pass. ${unequal}`.split("\n")) observer.onNote?.(line);
    return given.full || unequal ? undefined : new Sequence(before.results, plan, settings.margin);
  };
  // Store the control rate as an option only if a user chose it. Otherwise a run that later uses this one as its baseline
  // would mistake a default for a choice.
  const isChosen = (given.controlHz ?? baseline.manifest.options.controlHz) !== undefined;
  const summary = await execute(isChosen ? options : { ...options, controlHz: undefined }, job, observer, {
    sequence,
  });
  const candidate = readRun(given.out);
  const comparison = compareRuns(baseline, candidate, settings);
  saveComparison(comparison, candidate);
  return { ...summary, comparison };
}

/** Evaluates a system on tasks and seeds, or resumes doing so. Bad input throws `InputError` before any episode. */
export async function run(options: RunOptions = {}, observer: Observer = {}): Promise<RunSummary> {
  const checked = checkOptions(runOptionsSchema, options);
  const given = { ...checked, out: checked.out ?? newFolder() };
  const { baseline } = given;
  checkOutputs(given);
  const summary = await (baseline === undefined
    ? execute(given, await planJob(given, given, observer), observer)
    : runAgainst({ ...given, baseline }, observer));
  await writeOutputs(summary.comparison ?? summary, given);
  return summary;
}
