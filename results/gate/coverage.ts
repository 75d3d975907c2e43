// Which episodes a comparison is about, and whether the candidate has them all.
import { InputError } from "../../sim/errors.ts";
import { groupBy } from "../group-by.ts";
import { formatSeeds, parseSeeds } from "../seeds.ts";
import type { Pair } from "../statistics/paired.ts";
import { listFirstFew, type Manifest } from "../store/manifest.ts";
import type { StoredRun } from "../store/run-folder.ts";

/** The episodes to compare. A missing key selects all of the baseline's. */
export interface Subset {
  tasks?: string[];
  seeds?: number[];
  perturbations?: string[];
}

const listsOf = ({ tasks, settings }: Manifest): Required<Subset> => ({
  tasks: tasks.map(({ id }) => id),
  seeds: parseSeeds(settings.seeds),
  perturbations: settings.perturbations.split(","),
});

function memberOf<T>(asked: readonly T[] | undefined): (item: T) => boolean {
  const set = new Set(asked);
  return (item) => asked === undefined || set.has(item);
}

/** Returns the run restricted to the subset, in its manifest as well as its results. */
export function restrictTo(run: StoredRun, subset: Subset): StoredRun {
  const [hasTask, hasSeed, hasPerturbation] = [
    memberOf(subset.tasks),
    memberOf(subset.seeds),
    memberOf(subset.perturbations),
  ];
  const { manifest, folder } = run;
  const { seeds, perturbations } = listsOf(manifest);
  const tasks = manifest.tasks.filter(({ id }) => hasTask(id));
  if (tasks.length === 0 || !seeds.some(hasSeed))
    throw new InputError(
      `${folder} has none of the ${tasks.length === 0 ? "tasks" : "seeds"} that are to be compared`,
    );
  const settings = {
    ...manifest.settings,
    seeds: formatSeeds(seeds.filter(hasSeed)),
    perturbations: perturbations.filter(hasPerturbation).join(),
  };
  return {
    folder,
    manifest: { ...manifest, tasks, settings },
    results: run.results.filter(
      (each) => hasTask(each.task) && hasSeed(each.seed) && hasPerturbation(each.perturbation),
    ),
  };
}

function lacking(baseline: Manifest, candidate: Manifest): string[] {
  const [asked, had] = [listsOf(baseline), listsOf(candidate)];
  const flags = { tasks: "--suite or --task", seeds: "--seeds", perturbations: "--perturb" };
  return (["tasks", "seeds", "perturbations"] as const).flatMap((kind) => {
    const has = memberOf<string | number>(had[kind]);
    const absent = asked[kind].filter((item) => !has(item));
    const names = kind === "seeds" ? formatSeeds(absent.map(Number)) : listFirstFew(absent.map(String), ", ");
    return absent.length === 0
      ? []
      : `The candidate lacks ${absent.length} of the baseline's ${asked[kind].length} ${kind}: ${names}; run ${absent.length > 1 ? "them" : "it"}, or ask for a subset with ${flags[kind]}.`;
  });
}

/** A sentence for each run in which a task has only errors. */
export const crashedTasks = (runs: readonly StoredRun[]): string[] =>
  runs.flatMap(({ folder, results }) => {
    const ids = [...groupBy(results, ({ task }) => task)]
      .filter(([, own]) => own.every(({ outcome }) => outcome === "error"))
      .map(([id]) => id);
    return ids.length === 0
      ? []
      : `In ${folder}, every episode of these tasks ended in an error: ${listFirstFew(ids.sort(), ", ")}.`;
  });

/** A sentence for each part of the baseline that the pairs say nothing about. */
export function gapsIn(baseline: StoredRun, candidate: StoredRun, pairs: readonly Pair[]): string[] {
  const shards = [baseline, candidate].flatMap(({ folder, manifest: { settings } }) =>
    settings.shard
      ? `${folder} is only shard ${settings.shard}. Merge the shards, and compare the whole run.`
      : [],
  );
  const crashed = crashedTasks([baseline, candidate]);
  const found = [...shards, ...lacking(baseline.manifest, candidate.manifest), ...crashed];
  if (found.length > 0) return crashed.length > 0 ? [...found, "Resume the run to retry them."] : found;
  const paired = new Set(pairs.map(([{ task }]) => task));
  const unpaired = listsOf(baseline.manifest).tasks.filter((id) => !paired.has(id));
  return unpaired.length === 0
    ? []
    : [
        `No episode of these tasks was finished in both runs: ${listFirstFew(unpaired, ", ")}. Resume the runs.`,
      ];
}
