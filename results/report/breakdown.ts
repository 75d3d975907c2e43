// A run's episodes in groups, and the one among them to look at first.

import type { Comparison, TaskComparison } from "../gate/comparison.ts";
import { groupBy } from "../group-by.ts";
import { compare, type EpisodeResult } from "../record.ts";
import type { StoredRun } from "../store/run-folder.ts";
import { tally } from "../summary.ts";
import type { Group, ListedEpisode, ReportData } from "./data.ts";

/** A group with nothing but errors has no rate, and comes last. */
const weakestFirst = (a: Group, b: Group): number =>
  (a.successRate ?? 2) - (b.successRate ?? 2) || compare(a.name, b.name);

export function breakdownOf({ manifest, results }: StoredRun): Pick<ReportData, "groups" | "progress"> {
  const families = new Map(manifest.tasks.map(({ id, family }) => [id, family]));
  const by = (nameOf: (result: EpisodeResult) => string): Group[] =>
    [...groupBy(results, nameOf)].map(([name, own]) => ({ name, ...tally(own) }));
  const finished = results.filter(({ outcome }) => outcome !== "error");
  return {
    groups: {
      family: by(({ task }) => families.get(task) ?? "").sort(weakestFirst),
      task: by(({ task }) => task).sort(weakestFirst),
      length: by(({ subgoals }) => String(subgoals)).sort((a, b) => Number(a.name) - Number(b.name)),
      perturbation: by(({ perturbation }) => perturbation).sort(
        (a, b) => Number(b.name === "none") - Number(a.name === "none") || weakestFirst(a, b),
      ),
    },
    progress: [...groupBy(finished, ({ subgoals }) => subgoals)]
      .sort(([a], [b]) => a - b)
      .map(([length, own]) => ({
        length,
        reached: Array.from({ length: length + 1 }, (_, n) => own.filter((one) => one.reached === n).length),
      })),
  };
}

/** An episode with the commonest cause, in the first of `tasks` that has any. */
function typical(episodes: readonly ListedEpisode[], tasks: readonly string[]): ListedEpisode | undefined {
  const byTask = groupBy(episodes, ({ task }) => task);
  const own = tasks.map((task) => byTask.get(task)).find(Boolean) ?? [];
  const causes = [...groupBy(own, ({ cause, before }) => cause ?? before?.cause).values()];
  return causes.sort((a, b) => b.length - a.length)[0]?.[0];
}

/** A loss in the task that fell most, or else a win in the one that rose most, a failure in the weakest, or any. */
export function featuredOf(
  episodes: readonly ListedEpisode[],
  tasks: readonly Group[],
  comparison?: Comparison,
): string | undefined {
  const playable = episodes.filter(({ outcome, unreadable }) => outcome !== "error" && !unreadable);
  const flips = (wanted: string): ListedEpisode[] => playable.filter(({ change }) => change === wanted);
  // A task that moved beyond chance goes before one with a larger change that may be noise.
  const rankOf = ({ moved, doubtful }: TaskComparison): number =>
    moved === "worse" ? -2 : doubtful ? -1 : Number(moved === "better");
  const fallen = (comparison?.tasks ?? []).toSorted((a, b) => rankOf(a) - rankOf(b)).map(({ id }) => id);
  const [lost, won] = [typical(flips("lost"), fallen), typical(flips("won"), fallen.toReversed())];
  const improved = comparison !== undefined && comparison.success.interval[0] > 0;
  const failed = typical(
    playable.filter(({ outcome }) => outcome === "failure"),
    tasks.map(({ name }) => name),
  );
  return ((improved ? won : undefined) ?? lost ?? won ?? failed ?? playable[0])?.name;
}
