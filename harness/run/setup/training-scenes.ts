// Refuses to test a policy on the scenes of its own demonstrations, where its rate would measure memory.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { formatSeeds } from "../../../results/seeds.ts";
import { FORMATS, upgraded } from "../../../results/store/format/versions.ts";
import { parseOptions } from "../../../scenes/task/yaml-file.ts";
import { InputError, messageOf } from "../../../sim/errors.ts";
import { hashTask } from "./manifest.ts";
import type { CheckedOptions } from "./options.ts";
import type { Selection } from "./selection.ts";

/** Where `export lerobot` writes the preset that evaluates what is trained on a dataset, and the dataset's scenes. */
export const DATASET_PRESET = "meta/tableloop/preset.yaml";
export const DATASET_SCENES = "meta/tableloop/scenes.json";

const scenesSchema = z.object({
  formatVersion: z.int(),
  tasks: z.record(z.string(), z.object({ hash: z.string(), seeds: z.array(z.int().min(0)) })),
});
export type TrainingScenes = z.output<typeof scenesSchema>;

export function readTrainingScenes(file: string): TrainingScenes {
  try {
    const contents = JSON.parse(new TextDecoder().decode(readFileSync(file)));
    return parseOptions(scenesSchema, upgraded(FORMATS.trainingScenes, contents, "it"));
  } catch (thrown) {
    throw new InputError(`${file}: cannot read the scenes of the training data: ${messageOf(thrown)}`);
  }
}

/**
 * Throws if some of the episodes start from a scene that `file`, a dataset's `scenes.json`, lists. A task's id and a
 * seed key the random layout, so an edited task, or one under a perturbation, still counts.
 */
export function checkTrainingScenes(
  file: string,
  { tasks, seeds }: Pick<Selection, "tasks" | "seeds">,
  { allowTrainingScenes }: Pick<CheckedOptions, "allowTrainingScenes">,
): void {
  if (allowTrainingScenes) return;
  const trained = new Map(Object.entries(readTrainingScenes(file).tasks));
  for (const task of tasks) {
    const known = trained.get(task.id);
    const seen = new Set(known?.seeds);
    // Through Gymnasium, seeds wrap around an imported task's starts.
    const met = seeds.filter((seed) => seen.has(seed % (task.imported?.starts ?? Infinity)));
    if (met.length === 0) continue;
    const edited = known?.hash === hashTask(task) ? "" : " (as the task was then)";
    throw new InputError(
      `the policy's training data has ${task.id}${edited} at seed${met.length > 1 ? "s" : ""} ${formatSeeds(met)}, says ${file}. Test on other seeds, or give --allow-training-scenes`,
    );
  }
}

/** The same check, for a `--preset` that an export wrote: that one has `scenes.json` beside it. */
export function checkPresetScenes(selection: Selection, options: CheckedOptions): void {
  const preset = options.preset ?? "";
  const file = join(dirname(preset), "scenes.json");
  if (/(^|[/\\])preset\.yaml$/i.test(preset) && existsSync(file))
    checkTrainingScenes(file, selection, options);
}
