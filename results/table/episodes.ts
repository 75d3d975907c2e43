// Which episodes each row of a table rests on.
import { groupBy } from "../group-by.ts";
import { type EpisodeKey, type EpisodeResult, keyOf } from "../record.ts";
import { episodesOf, planOf } from "../store/plan.ts";
import type { StoredRun } from "../store/run-folder.ts";

/** One episode, with each run's result. That is undefined where the run has an error or nothing. */
export interface Slot extends EpisodeKey {
  results: (EpisodeResult | undefined)[];
}

export interface RowEpisodes {
  /** For each run, the episodes that it finished without an error. Null if it lacks the task. */
  own: (EpisodeResult[] | null)[];
  /** The places of the runs that are compared in this row. */
  members: number[];
  /** The episodes that all members were to run. */
  planned: Slot[];
  /** Those of `planned` that all members finished. */
  shared: Slot[];
}

export interface TaskEpisodes extends RowEpisodes {
  id: string;
  hash: string;
}

const placesOf = (flags: readonly boolean[]): number[] => [...flags.keys()].filter((place) => flags[place]);
const finishedOf = ({ results }: StoredRun): EpisodeResult[] =>
  results.filter(({ outcome }) => outcome !== "error");
const byTask = <Key extends EpisodeKey>(keys: Iterable<Key>): Map<string, Key[]> =>
  groupBy(keys, ({ task }) => task);

function sharedPlan([first = [], ...others]: EpisodeKey[][]): EpisodeKey[] {
  const sets = others.map((keys) => new Set(keys.map(keyOf)));
  return first.filter((key) => sets.every((set) => set.has(keyOf(key))));
}

/** A row for each task, in the order in which the runs name them. Each definition of one id has a row of its own. */
export function taskEpisodes(runs: readonly StoredRun[], compared: readonly boolean[]): TaskEpisodes[] {
  const hashes = runs.map(({ manifest }) => new Map(manifest.tasks.map(({ id, hash }) => [id, hash])));
  const finished = runs.map((run) => byTask(finishedOf(run)));
  const plans = runs.map(({ manifest }, place) =>
    byTask(compared[place] ? episodesOf(planOf(manifest)) : []),
  );
  const definitions = groupBy(
    runs.flatMap(({ manifest }) => manifest.tasks),
    ({ id }) => id,
  );
  return [...definitions].flatMap(([id, tasks]) =>
    [...new Set(tasks.map(({ hash }) => hash))].map((hash) => {
      const own = hashes.map((each, place) =>
        each.get(id) === hash ? (finished[place].get(id) ?? []) : null,
      );
      const members = placesOf(own.map((results, place) => results !== null && plans[place].has(id)));
      const byKey = own.map((results) => new Map(results?.map((result) => [keyOf(result), result])));
      const planned = sharedPlan(members.map((place) => plans[place].get(id) ?? [])).map((episode): Slot => {
        const key = keyOf(episode);
        return { ...episode, results: byKey.map((each) => each.get(key)) };
      });
      const shared = planned.filter(({ results }) => members.every((place) => results[place]));
      return { id, hash, own, members, planned, shared };
    }),
  );
}

/** The overall row covers the tasks that every compared run has. */
export function overallEpisodes(
  runs: readonly StoredRun[],
  compared: readonly boolean[],
  tasks: readonly RowEpisodes[],
): RowEpisodes {
  const members = placesOf(compared);
  const common = tasks.filter((task) => task.members.length === members.length);
  return {
    own: runs.map(finishedOf),
    members,
    planned: common.flatMap(({ planned }) => planned),
    shared: common.flatMap(({ shared }) => shared),
  };
}
