import { checkDestinations } from "../destinations.ts";
import { type RunOptions, readConfig } from "../run/setup/options.ts";
import { checkStdout } from "./shared-stdout.ts";

export type RunFlags = RunOptions & { config?: string; json?: boolean };

/** Merges the config file with the flags. A flag overrides the same key in the file. */
export function withConfig<Flags extends RunFlags>({ config, ...flags }: Flags): Omit<Flags, "config"> {
  const written = config === undefined ? {} : readConfig(config);
  // `--suite` and `--task` make one choice of tasks, so either flag replaces the file's.
  const choice = (flags.suite ?? flags.task) ? { suite: undefined, task: undefined } : {};
  // So do `--policy` and `--agent` of a system.
  const system = (flags.policy ?? flags.agent) ? { policy: undefined, agent: undefined } : {};
  const merged = { ...written, ...choice, ...system, ...flags };
  if (config !== undefined) {
    checkStdout(merged);
    checkDestinations({ files: { markdown: merged.markdown, junit: merged.junit }, inputs: [config] });
  }
  return merged;
}
