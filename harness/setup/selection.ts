import type { PerturbationName } from "../../scenes/perturbations/perturbation.ts";
import { PERTURBATIONS } from "../../scenes/perturbations/perturbation.ts";
import { loadTasks } from "../../scenes/task/library.ts";
import type { Task } from "../../scenes/task/task.ts";
import { InputError } from "../../sim/errors.ts";
import type { CheckedOptions } from "./options.ts";
import { MAX_EPISODES, parseSeeds } from "./seeds.ts";

/** There is an episode for each task, seed and perturbation. */
export interface Selection {
  tasks: Task[];
  seeds: number[];
  /** `none` is always first, so that each of the others has the same seeds to be compared with. */
  perturbations: PerturbationName[];
}

export const episodeCount = ({ tasks, seeds, perturbations }: Selection): number =>
  tasks.length * seeds.length * perturbations.length;

export async function selectEpisodes({
  suite,
  task = [],
  seeds = "0..9",
  perturb = [],
  instruction,
}: CheckedOptions): Promise<Selection> {
  const tasks = await loadTasks(suite ?? (task.length === 0 ? "smoke" : undefined), task);
  const selection: Selection = {
    tasks:
      instruction === "implicit"
        ? tasks.map((each) => ({ ...each, instruction: each.implicit ?? each.instruction }))
        : tasks,
    seeds: parseSeeds(seeds),
    perturbations: [
      "none",
      ...PERTURBATIONS.filter((name) => perturb.includes(name) || perturb.includes("all")),
    ],
  };
  if (
    instruction === "implicit" &&
    selection.perturbations.some((name) => name === "colors" || name === "objects")
  ) {
    throw new InputError(
      "--instruction implicit cannot go with the perturbations colors and objects, which would make it untrue. List the others",
    );
  }
  if (episodeCount(selection) > MAX_EPISODES)
    throw new InputError(
      `${episodeCount(selection)} episodes is over the limit of ${MAX_EPISODES} in a run. Use fewer tasks or seeds`,
    );
  return selection;
}
