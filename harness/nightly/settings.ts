// The options of a comparison, which `run --baseline`, `compare` and `report` share.
import { resolve } from "node:path";
import { keysToPutBack } from "../../policies/secrets.ts";
import type { Subset } from "../../results/gate/coverage.ts";
import type { GateSettings } from "../../results/gate/judge.ts";
import { parseSeeds } from "../../results/seeds.ts";
import { isRun, type StoredRun } from "../../results/store/run-folder.ts";
import { partsHash } from "../../results/system.ts";
import { IMPORTED_PERTURBATIONS } from "../../scenes/libero/limits.ts";
import { selectTasks } from "../../scenes/task/library.ts";
import { unlessBadInput } from "../../sim/errors.ts";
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

/** The runs store all that a comparison needs. So a user's task needs no file here, and an imported suite no import. */
function subsetOf({ suite, task, seeds, perturb }: CheckedOptions, runs: readonly StoredRun[]): Subset {
  const stored = runs.flatMap(({ manifest }) => manifest.tasks);
  const find = (suite: string | undefined, ids: string[]): { id: string; starts?: number }[] =>
    selectTasks(suite, ids).map(({ id, imported }) => ({ id, starts: imported?.starts }));
  const kept = stored.filter(({ family, starts }) => starts && family === suite?.toLowerCase());
  const ofSuite = (): ReturnType<typeof find> => find(suite, []);
  const tasks = [
    ...(kept.length > 0 ? unlessBadInput(ofSuite, () => kept) : ofSuite()),
    ...(task ?? []).flatMap((named) => stored.find(({ id }) => id === named) ?? find(undefined, [named])),
  ];
  // As in the candidate's run, `all` means fewer perturbations once an imported task is named.
  const all = tasks.some(({ starts }) => starts) ? IMPORTED_PERTURBATIONS : undefined;
  return {
    tasks: (suite ?? task) ? [...new Set(tasks.map(({ id }) => id))] : undefined,
    seeds: seeds === undefined ? undefined : parseSeeds(seeds),
    perturbations: perturb && ["none", ...perturbationsIn(perturb, all)],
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
  return {
    margin: margin / 100,
    skipChanged,
    allowEasier,
    subset: subsetOf(options, runs),
    rerunCommand: (run) => rerunCommand(run, options.baseline),
  };
}
