// Sets runs side by side, task by task and overall.
import { baselineFault } from "../gate/judge.ts";
import type { EpisodeResult } from "../record.ts";
import type { Interval } from "../statistics/basics.ts";
import { listFirstFew } from "../store/manifest.ts";
import type { StoredRun } from "../store/run-folder.ts";
import { type StrictRate, strictRateOf, tally } from "../summary.ts";
import { type Column, columnOf, notesOnRuns } from "./columns.ts";
import { overallEpisodes, type RowEpisodes, type TaskEpisodes, taskEpisodes } from "./episodes.ts";
import { type PairedTest, testRows } from "./tests.ts";

export interface Rate extends StrictRate {
  successes: number;
  /** Errors are left out. */
  episodes: number;
  successRate: number;
  /** 95%. It allows for the perturbed copies of a scene being alike. */
  interval: Interval;
  /** All rates in a row for which this is true rest on the same episodes. Any other rests on its run's own. */
  sameEpisodes: boolean;
}

export interface Row {
  /** One for each run. Null if it finished no episode of this task. */
  rates: (Rate | null)[];
  /** One for every two runs whose rates rest on the same episodes. */
  tests: PairedTest[];
}

export interface TaskRow extends Row {
  id: string;
  hash: string;
  /** The id, with the start of the hash if the runs define this task in different ways. */
  label: string;
}

export interface RunTable {
  runs: Column[];
  overall: Row;
  tasks: TaskRow[];
  /** What a reader must know before trusting the figures. It includes the notes of each run. */
  notes: string[];
}

const SHORT_HASH = 8;

function rateOf(results: readonly EpisodeResult[], sameEpisodes: boolean): Rate | null {
  const { successes, episodes, successRate, interval } = tally(results);
  return successRate === null
    ? null
    : { successes, episodes, successRate, interval, ...strictRateOf(results), sameEpisodes };
}

const ratesOf = ({ own, members, shared }: RowEpisodes): Row["rates"] =>
  own.map((results, place) =>
    members.includes(place) && shared.length > 0
      ? rateOf(
          shared.flatMap((slot) => slot.results[place] ?? []),
          true,
        )
      : rateOf(results ?? [], false),
  );

function notesOnRows(overall: RowEpisodes, tasks: readonly TaskEpisodes[], changed: Set<string>): string[] {
  const lacking = tasks
    .filter(({ id, members }) => !changed.has(id) && members.length < overall.members.length)
    .map(({ id }) => id);
  const isPaired = overall.shared.length > 0;
  return [
    changed.size > 0 &&
      `The runs define these tasks in different ways, so each definition has its own row: ${listFirstFew([...changed], ", ")}.`,
    isPaired &&
      lacking.length > 0 &&
      `The overall row leaves out these tasks, which not every run has: ${listFirstFew(lacking, ", ")}.`,
    !isPaired &&
      overall.members.length > 1 &&
      "No episode was finished by all the runs, so their overall rates cannot be compared. Give them the same tasks and seeds.",
  ].filter((note) => typeof note === "string");
}

/** With `allowEasier`, a lead counts as a difference even if the runs had unequal terms, as that is the experiment. */
export function tableOf(runs: readonly StoredRun[], { allowEasier = false } = {}): RunTable {
  const compared = runs.map((run) => run.results.length > 0 && !baselineFault(run));
  const tasks = taskEpisodes(runs, compared);
  const overall = overallEpisodes(runs, compared, tasks);
  const manifests = runs.map(({ manifest }) => manifest);
  const tests = testRows(manifests, overall, tasks, allowEasier);
  const rates = ratesOf(overall);
  const columns = rates.map((rate, place) => columnOf(runs, place, compared[place], rate?.episodes ?? 0));
  const changed = new Set(tasks.filter(({ id }, row) => id === tasks[row - 1]?.id).map(({ id }) => id));
  return {
    runs: columns,
    overall: { rates, tests: tests.overall },
    tasks: tasks.map((task, row) => ({
      id: task.id,
      hash: task.hash,
      label: changed.has(task.id) ? `${task.id} (${task.hash.slice(0, SHORT_HASH)})` : task.id,
      rates: ratesOf(task),
      tests: tests.tasks[row],
    })),
    notes: [...notesOnRuns(columns), ...notesOnRows(overall, tasks, changed)],
  };
}
