// What a candidate takes from its baseline, so that the two meet the same episodes on the same terms.
import { checkpointIn } from "../../policies/lerobot/address.ts";
import { partSpec } from "../../policies/system/spec.ts";
import type { Manifest } from "../../results/store/manifest.ts";
import { type CheckedOptions, NOT_FOR_AGENTS } from "../run/setup/options.ts";
import { repeatOptions } from "../run/setup/repeat.ts";
import { BLIND_POLICIES } from "../run/setup/system.ts";

/** These options belong to one run or one machine, so a candidate never inherits them. */
const NOT_INHERITED = ["name", "cache", "shard", "device", "concurrency", "allowTrainingScenes"] as const;

/** Returns the baseline's value for each option that the user did not give. */
export function inheritedOptions(given: CheckedOptions, baseline: Manifest): CheckedOptions {
  const was = repeatOptions(baseline);
  const left = new Set<string>(NOT_INHERITED);
  if (given.suite ?? given.task) left.add("suite").add("task");
  if (given.agent) for (const key of NOT_FOR_AGENTS) left.add(key);
  if (given.policy) left.add("agent");
  // Such a baseline had no planner only because it needs none.
  if (given.policy && BLIND_POLICIES.includes(baseline.settings.policy) && !baseline.options.planner)
    left.add("planner");
  if (given.policy && partSpec("policy", given.policy).type !== "server") left.add("preset");
  // A LeRobot checkpoint brings its own preset, unless the baseline's was one that needed `--preset` too.
  const isCheckpoint = checkpointIn(given.policy) !== undefined;
  if (isCheckpoint && checkpointIn(was.policy) === undefined) left.add("preset");
  // Unless the baseline's user chose the control rate, a newly given preset decides it.
  if ((given.preset || isCheckpoint) && baseline.options.controlHz === undefined) left.add("controlHz");
  if (given.model && given.model !== was.model) left.add("coordinates");
  // OPENAI_BASE_URL names the candidate's server. Inheriting the URL would test the baseline's server instead.
  if (process.env.OPENAI_BASE_URL) left.add("baseUrl");
  return Object.fromEntries(
    Object.entries(was).filter(([key]) => !left.has(key) && given[key as keyof CheckedOptions] === undefined),
  );
}
