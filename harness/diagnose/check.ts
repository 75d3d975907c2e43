import { byKey } from "../../results/record.ts";
import type { Task } from "../../scenes/task/task.ts";
import { strictObject } from "../../scenes/task/yaml-file.ts";
import type { Observer } from "../observer.ts";
import { FIELDS } from "../run/setup/option-table.ts";
import { checkOptions, type RunOptions } from "../run/setup/options.ts";
import { selectEpisodes } from "../run/setup/selection.ts";
import { WorkerPool } from "../workers/pool.ts";
import type { CheckFailure } from "./check-episode.ts";

export type CheckOptions = Pick<RunOptions, "suite" | "task" | "setup" | "seeds" | "workers">;

export interface CheckResult {
  tasks: number;
  /** The number of task and seed pairs that were checked. */
  episodes: number;
  failures: ({ task: string; seed: number } & CheckFailure)[];
}

const { suite, task, setup, seeds, workers } = FIELDS;
const schema = strictObject({ suite, task, setup, seeds, workers });

/** Proves that tasks can be placed and solved, and are not solved by less than all their goals. */
export async function checkTasks(options: CheckOptions = {}, observer: Observer = {}): Promise<CheckResult> {
  const checked = checkOptions(schema, options);
  const selection = await selectEpisodes({ ...checked, seeds: checked.seeds ?? "0..2" });
  const episodes = selection.tasks.length * selection.seeds.length;
  const failures: CheckResult["failures"] = [];
  function* pairs(): Generator<{ task: Task; seed: number }> {
    for (const seed of selection.seeds) for (const task of selection.tasks) yield { task, seed };
  }
  const pool = new WorkerPool(episodes, checked.workers);
  let done = 0;
  observer.onProgress?.(done, episodes);
  await pool
    .each(pairs(), async (pair) => {
      const failure = await pool.call("check", pair);
      if (failure) failures.push({ task: pair.task.id, seed: pair.seed, ...failure });
      observer.onProgress?.(++done, episodes);
    })
    .finally(() => pool.close());
  return { tasks: selection.tasks.length, episodes, failures: failures.sort(byKey) };
}
