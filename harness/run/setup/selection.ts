import { MAX_EPISODES, parseSeeds } from "../../../results/seeds.ts";
import { type Plan, planFor } from "../../../results/store/plan.ts";
import { checkImportedUse, IMPORTED_PERTURBATIONS } from "../../../scenes/libero/limits.ts";
import { PERTURBATIONS } from "../../../scenes/perturbations/perturbation.ts";
import { loadTasks } from "../../../scenes/task/library.ts";
import { subgoalCount, type Task } from "../../../scenes/task/task.ts";
import { InputError } from "../../../sim/errors.ts";
import type { CheckedOptions } from "./options.ts";

export interface Selection {
  tasks: Task[];
  seeds: number[];
  /** The first perturbation is always `none`, so that the others have unperturbed episodes to be compared with. */
  plan: Plan;
}

/** Expands the value of `--perturb` into perturbations in their standard order. `all` lists those that "all" means. */
export const perturbationsIn = (
  named: readonly string[],
  all: readonly string[] = PERTURBATIONS,
): (typeof PERTURBATIONS)[number][] =>
  PERTURBATIONS.filter((name) => named.includes(name) || (named.includes("all") && all.includes(name)));

export const suiteOrDefault = (suite: string | undefined, tasks: readonly string[]): string | undefined =>
  suite ?? (tasks.length === 0 ? "smoke" : undefined);

export async function selectEpisodes({
  suite,
  task = [],
  setup,
  seeds = "0..9",
  perturb = [],
  instruction,
  shard,
}: CheckedOptions): Promise<Selection> {
  const tasks = await loadTasks(suiteOrDefault(suite, task), task, setup);
  const chosen = parseSeeds(seeds);
  const all = tasks.some(({ imported }) => imported) ? IMPORTED_PERTURBATIONS : PERTURBATIONS;
  const varied = perturbationsIn(perturb, all);
  const seed = chosen.reduce((a, b) => Math.max(a, b));
  for (const each of tasks)
    for (const perturbation of ["none" as const, ...varied]) checkImportedUse(each, { seed, perturbation });
  if (instruction === "implicit" && varied.some((name) => name === "colors" || name === "objects"))
    throw new InputError(
      "--instruction implicit cannot go with the perturbations colors and objects, which would make it untrue. List the others",
    );
  const episodes = tasks.length * chosen.length * (1 + varied.length);
  if (episodes > MAX_EPISODES)
    throw new InputError(
      `${episodes} episodes is over the limit of ${MAX_EPISODES} in a run. Use fewer tasks or seeds`,
    );
  return {
    tasks:
      instruction === "implicit"
        ? tasks.map((each) => ({
            ...each,
            explicit: each.instruction,
            instruction: each.implicit ?? each.instruction,
          }))
        : tasks,
    seeds: chosen,
    plan: planFor(
      // Long episodes first, so that no worker is left alone with one at the end.
      tasks.toSorted((a, b) => subgoalCount(b) - subgoalCount(a)).map(({ id }) => id),
      chosen,
      ["none", ...varied],
      shard,
    ),
  };
}
