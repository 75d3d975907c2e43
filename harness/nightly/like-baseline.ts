// What a candidate takes from its baseline, so that the two meet the same episodes on the same terms.
import { partSpec } from "../../policies/system/spec.ts";
import type { Manifest } from "../../results/store/manifest.ts";
import type { CheckedOptions } from "../run/setup/options.ts";
import { repeatOptions } from "../run/setup/repeat.ts";

/** A name, a cache and a shard belong to one run. How many episodes a server can take at once is the candidate's to say. */
const NOT_INHERITED = ["name", "cache", "shard", "device", "concurrency"] as const;

/** The baseline's options that `given` leaves open. */
export function inheritedOptions(given: CheckedOptions, baseline: Manifest): CheckedOptions {
  const was = repeatOptions(baseline);
  const left = new Set<string>(NOT_INHERITED);
  if (given.suite ?? given.task) left.add("suite").add("task");
  if (given.policy && partSpec("policy", given.policy).type !== "server") left.add("preset");
  // A rate that came from the baseline's preset, or from no choice at all, gives way to that of another preset.
  if (given.preset && baseline.options.controlHz === undefined) left.add("controlHz");
  if (given.model && given.model !== was.model) left.add("coordinates");
  // The variable names the candidate's server as the flag would. The baseline's might pass in its place.
  if (process.env.OPENAI_BASE_URL) left.add("baseUrl");
  return Object.fromEntries(
    Object.entries(was).filter(([key]) => !left.has(key) && given[key as keyof CheckedOptions] === undefined),
  );
}
