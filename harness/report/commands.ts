// The commands with which a report offers to repeat a run's episodes.
import { resolve } from "node:path";
import { keysToPutBack } from "../../policies/secrets.ts";
import type { Commands } from "../../results/report/data.ts";
import type { StoredRun } from "../../results/store/run-folder.ts";
import { filesHash } from "../../results/system.ts";
import { commandLine, flagsOf, quoted } from "../command-line.ts";
import type { RunOptions } from "../run/setup/options.ts";
import { repeatOptions } from "../run/setup/repeat.ts";

/**
 * These choose episodes, or have no effect on one. `cache` stays, since a model may not give the same answer twice,
 * and so do the timeouts, since a slow server needs them again.
 */
const NOT_REPEATED: string[] = [
  ...(["suite", "task", "seeds", "perturb", "shard"] as const),
  ...(["workers", "concurrency", "maxCalls"] as const),
] satisfies (keyof RunOptions)[];

export function commandsOf({ folder, manifest }: StoredRun): Commands {
  const options = Object.entries(repeatOptions(manifest)).filter(([key]) => !NOT_REPEATED.includes(key));
  const flags = flagsOf(Object.fromEntries(options));
  const run = commandLine(["run", ...flags, "--expect-hash", filesHash(manifest.hashes)]);
  return {
    run,
    replay: commandLine(["replay", resolve(folder)]),
    tasks: manifest.tasks.map(({ id, file }) => ({
      id,
      source: file ?? id,
      run: quoted(file ?? id),
      replay: quoted(id),
    })),
    keys: keysToPutBack(flags),
  };
}
