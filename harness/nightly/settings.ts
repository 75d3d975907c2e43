// The options of a comparison, which `run --baseline`, `compare` and `report` share.
import { resolve } from "node:path";
import { keysToPutBack } from "../../policies/secrets.ts";
import type { Subset } from "../../results/gate/coverage.ts";
import type { GateSettings } from "../../results/gate/judge.ts";
import { parseSeeds } from "../../results/seeds.ts";
import { isRun, type StoredRun } from "../../results/store/run-folder.ts";
import { partsHash } from "../../results/system.ts";
import { selectTasks } from "../../scenes/task/library.ts";
import { commandLine, flagsOf } from "../command-line.ts";
import type { Observer } from "../observer.ts";
import { FIELDS } from "../run/setup/option-table.ts";
import type { CheckedOptions, RunOptions } from "../run/setup/options.ts";
import { repeatOptions } from "../run/setup/repeat.ts";
import { perturbationsIn } from "../run/setup/selection.ts";

const DEFAULT_MARGIN_POINTS = 5;
/** A margin below this was probably meant as a fraction (0.05) rather than as percentage points (5). */
const SMALLEST_LIKELY_POINTS = 0.25;

const { margin, skipChanged, allowEasier, suite, task, seeds, perturb } = FIELDS;
/** `suite`, `task`, `seeds` and `perturb` select a subset of the baseline's episodes. */
export const GATE_FIELDS = { margin, skipChanged, allowEasier, suite, task, seeds, perturb };
export type GateOptions = Pick<RunOptions, keyof typeof GATE_FIELDS>;

/** A user's task can be named by its id without its file, since the runs store all that a comparison needs. */
function subsetOf({ suite, task, seeds, perturb }: CheckedOptions, stored: ReadonlySet<string>): Subset {
  const named = task ?? [];
  const others = selectTasks(
    suite,
    named.filter((id) => !stored.has(id)),
  ).map(({ id }) => id);
  return {
    tasks: (suite ?? task) ? [...named.filter((id) => stored.has(id)), ...others] : undefined,
    seeds: seeds === undefined ? undefined : parseSeeds(seeds),
    perturbations: perturb && ["none", ...perturbationsIn(perturb)],
  };
}

/** The command that runs the baseline again. `typed` is the user's `--baseline`: a run, or a folder of nights. */
function rerunCommand({ folder, manifest }: StoredRun, typed = folder): string {
  const out = `${resolve(folder)}-again`;
  const options = {
    ...repeatOptions(manifest),
    cache: undefined,
    expectHash: partsHash(manifest.hashes),
    out,
  };
  const words = ["run", ...flagsOf(options)];
  const promotion = isRun(typed) ? "" : ` && ${commandLine(["promote", out, "--nights", resolve(typed)])}`;
  return [commandLine(words) + promotion, keysToPutBack(words)].filter(Boolean).join("\n");
}

/** `runs` holds the baseline, and also the candidate if that has already run. */
export function gateSettings(
  options: CheckedOptions,
  runs: readonly StoredRun[],
  observer: Observer,
): GateSettings {
  const { margin = DEFAULT_MARGIN_POINTS, skipChanged, allowEasier } = options;
  if (margin > 0 && margin < SMALLEST_LIKELY_POINTS)
    observer.onNote?.(`--margin is in points: ${margin} allows a drop from 70% to ${70 - margin}% only`);
  const stored = new Set(runs.flatMap(({ manifest }) => manifest.tasks.map(({ id }) => id)));
  return {
    margin: margin / 100,
    skipChanged,
    allowEasier,
    subset: subsetOf(options, stored),
    rerunCommand: (run) => rerunCommand(run, options.baseline),
  };
}
