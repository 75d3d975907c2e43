// LADDER's comparison: one planner and one policy, under each switching rule in turn.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";
import { runsIn } from "../../results/gate/nights.ts";
import { type Gain, gainOver } from "../../results/statistics/paired.ts";
import { readResults } from "../../results/store/run-folder.ts";
import { strictObject } from "../../scenes/task/yaml-file.ts";
import { InputError } from "../../sim/errors.ts";
import { checkOutFolder } from "../destinations.ts";
import type { Observer } from "../observer.ts";
import { execute } from "../run/execute.ts";
import { checkSameSystem, identify } from "../run/setup/identity.ts";
import { jobOf, newFolder } from "../run/setup/job.ts";
import { FIELDS } from "../run/setup/option-table.ts";
import { checkOptions, RUN_ONLY, type RunOptions } from "../run/setup/options.ts";
import { selectEpisodes } from "../run/setup/selection.ts";
import { checkSwitching } from "../run/setup/switching.ts";
import { checkTrainedFor, untrainedIn } from "../run/setup/trained-for.ts";
import { notUsed } from "../run/setup/unused.ts";
import { ownCache } from "../run/setup/vlm.ts";
import type { RunSummary } from "../run/summary.ts";

export interface SwitchingOptions extends Omit<RunOptions, (typeof RUN_ONLY)[number]> {
  /** Rule names or module paths, as an array or separated by commas. Gains are measured against the first. */
  rules?: string | string[];
}

export interface SwitchingComparison {
  rules: { rule: string; run: RunSummary; paired: Gain | null }[];
}

const optionsSchema = strictObject({
  ...FIELDS,
  rules: z.preprocess((value) => String(value).split(","), z.array(z.string().trim().min(1))).optional(),
});

export async function compareSwitching(
  options: SwitchingOptions = {},
  observer: Observer = {},
): Promise<SwitchingComparison> {
  const { rules: chosen, out = newFolder("switching-"), ...shared } = checkOptions(optionsSchema, options);
  checkOutFolder(out);
  for (const note of [
    ...notUsed(shared, ["switching"], "name the rules with --rules"),
    ...notUsed(shared, RUN_ONLY, "it goes with run"),
  ])
    observer.onNote?.(note);
  shared.cache ??= ownCache(out);
  const { system: usual } = await jobOf({ ...shared, switching: "none" });
  const { tasks, plan } = await selectEpisodes(shared);
  const isTrained = !tasks.some(untrainedIn) && !plan.perturbations.includes("scenery");
  const canLook =
    Boolean(shared.model ?? shared.verifier) || (usual.verifier.type === "learned" && isTrained);
  const rules = chosen ?? ["none", "clock", "gripper", ...(canLook ? ["event", "verifier"] : []), "oracle"];
  // Build every job before running any, so that a mistake in the last one is not found an hour later.
  const jobs = await Promise.all(rules.map((switching) => jobOf({ ...shared, switching })));
  const runs = rules.map((switching, i) => {
    const { system } = jobs[i];
    if (system.planner.type === "none")
      throw new InputError(
        "with no planner there are no subgoals to switch between. Name one with --planner",
      );
    return { ...shared, switching, out: join(out, basename(system.switching.path ?? system.switching.type)) };
  });
  if (new Set(runs.map((run) => run.out)).size < runs.length)
    throw new InputError("--rules: two have the same name");
  for (const [i, each] of runs.entries()) {
    // Here no flag names the rule.
    const remedy = [usual.planner, usual.grounding].some(({ type }) => type === "learned")
      ? "--planner oracle"
      : "--verifier oracle";
    checkTrainedFor(jobs[i].system, tasks, plan.perturbations, each, remedy);
    checkSwitching(jobs[i].system, tasks, each);
  }
  const asking = jobs.find((job) => job.vlm);
  if (asking?.vlm) {
    // The cache holds model answers from every rule that ran here before, so all those runs must be of this system.
    for (const rule of existsSync(ownCache(out)) ? runsIn(out) : [])
      checkSameSystem(join(out, rule), await identify(asking), shared.name);
    (await (await import("../../policies/vlm/client.ts")).ChatClient.open(asking.vlm)).close();
  }
  if (!canLook && !chosen)
    observer.onNote?.(
      "The rules event and verifier are left out: they need --model, or a --verifier such as learned",
    );

  const compared: SwitchingComparison = { rules: [] };
  for (const [i, each] of runs.entries()) {
    const run = await execute(each, jobs[i], observer, { defaultName: compared.rules[0]?.run.name });
    const paired = each === runs[0] ? null : gainOver(readResults(runs[0].out), readResults(run.out));
    compared.rules.push({ rule: basename(each.out), run, paired });
  }
  return compared;
}
