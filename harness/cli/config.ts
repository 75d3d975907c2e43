import { type RunOptions, readConfig } from "../setup/options.ts";

export type RunFlags = RunOptions & { config?: string; json?: boolean };

/** The flags over the config file's keys. */
export function withConfig<Flags extends RunFlags>({ config, ...flags }: Flags): Omit<Flags, "config"> {
  const written = config === undefined ? {} : readConfig(config);
  // `--suite` and `--task` make one choice of tasks, so either flag replaces the file's.
  const choice = (flags.suite ?? flags.task) ? { suite: undefined, task: undefined } : {};
  return { ...written, ...choice, ...flags };
}
