// Which episodes an address chooses.
import type { ListedEpisode, ReportData } from "../data.ts";
import type { Query } from "./route.ts";

type Reader = (episode: ListedEpisode) => string | number | null | undefined;

/** Each filter's name, and what it reads from an episode. */
export function filtersOf({ run }: ReportData): [name: string, read: Reader][] {
  const families = new Map(run.tasks.map(({ id, family }) => [id, family]));
  return Object.entries<Reader>({
    outcome: ({ outcome }) => outcome,
    strict: ({ strictSuccess }) => (strictSuccess === undefined ? null : strictSuccess ? "yes" : "no"),
    change: ({ change }) => change,
    cause: ({ cause }) => cause,
    task: ({ task }) => task,
    family: ({ task }) => families.get(task),
    perturbation: ({ perturbation }) => perturbation,
    length: ({ subgoals }) => subgoals,
    reached: ({ outcome, reached }) => (outcome === "error" ? null : reached),
  });
}

/** A number is a seed or a whole part of a task's name, so that 1 does not also find 10 to 19. */
function mentions({ task, seed, perturbation, cause, message }: ListedEpisode, word: string): boolean {
  const text = `${task} seed ${seed} ${perturbation} ${cause ?? ""} ${message ?? ""}`.toLowerCase();
  return /^\d+$/.test(word) ? text.split(/\D+/).includes(word) : text.includes(word);
}

export function chosenBy(data: ReportData, query: Query): ListedEpisode[] {
  const active = filtersOf(data).filter(([name]) => query[name]);
  const words = query.search?.toLowerCase().match(/[^\s,]+/g) ?? [];
  return data.episodes.filter(
    (episode) =>
      active.every(([name, read]) => `${read(episode)}` === query[name]) &&
      words.every((word) => mentions(episode, word)),
  );
}
