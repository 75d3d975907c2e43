// The calls behind the LeRobot plugin, in harness/python/lerobot_env_tableloop/.

import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { findCheckpoint } from "../../policies/lerobot/checkpoint.ts";
import type { DatasetConfig } from "../../policies/lerobot/files.ts";
import { doubtsAbout, isCertain, presetFor, trainedPreset } from "../../policies/lerobot/preset.ts";
import { PYTHON_VARIABLE } from "../../policies/lerobot/python.ts";
import { type Training, trainingOf, trainingOnDataset } from "../../policies/lerobot/training.ts";
import { DEFAULT_PRESET, type Preset, readPreset, showsMarks } from "../../policies/remote/preset.ts";
import { parseSeeds } from "../../results/seeds.ts";
import { isBuiltIn } from "../../scenes/task/built-in.ts";
import { selectTasks } from "../../scenes/task/library.ts";
import { robotOf } from "../../scenes/task/robot.ts";
import type { Task } from "../../scenes/task/task.ts";
import { InputError, unlessBadInput } from "../../sim/errors.ts";
import { checkPresetCameras } from "../run/setup/cameras.ts";
import { type CheckedOptions, checkOptions, runOptionsSchema } from "../run/setup/options.ts";
import { checkPresetRobots } from "../run/setup/robots.ts";
import { type Selection, selectEpisodes, suiteOrDefault } from "../run/setup/selection.ts";
import { checkPresetScenes, checkTrainingScenes } from "../run/setup/training-scenes.ts";
import { presetFor as presetOfChoices } from "./layout.ts";

interface PresetCall {
  task: string[];
  setup?: string;
  layout: { preset?: string; imageSize?: string; cameras?: string[]; actionSpace?: string };
  fps?: number;
  perturbation: string;
  maxSteps?: number;
  allowTrainingScenes: boolean;
  python: string;
  /** A training gives its dataset, and an evaluation its checkpoint. A script gives neither. */
  dataset?: DatasetConfig;
  checkpoint?: string;
  revision?: string;
  seeds?: string;
}

export function lerobotTasks({
  suite,
  task,
  setup,
}: {
  suite?: string;
  task: string[];
  setup?: string;
}): object {
  const tasks = selectTasks(suiteOrDefault(suite, task), task, setup);
  const files = tasks
    .filter((each) => !isBuiltIn(each) && !each.imported)
    .map(({ id, source }) => [id, resolve(source.replace(/:\d+$/, ""))]);
  return { ids: tasks.map(({ id }) => id), files: Object.fromEntries(files) };
}

async function findTraining({ dataset, checkpoint, revision }: PresetCall): Promise<Training | undefined> {
  if (dataset) return trainingOnDataset(dataset);
  return checkpoint ? trainingOf(await findCheckpoint(checkpoint, revision)) : undefined;
}

/** Each of the user's choices, as a preset has made it. */
const CHOICES = {
  image_size: ({ images }: Preset) => [
    ...new Set(Object.values(images).map(({ size }) => `${size.width}x${size.height}`)),
  ],
  cameras: ({ images }: Preset) =>
    Object.values(images)
      .map(({ camera }) => camera)
      .sort(),
  action_space: ({ action }: Preset) => action.space,
};

function checkChoices(
  { imageSize, cameras, actionSpace }: PresetCall["layout"],
  chosen: Preset,
  own: Preset,
  name: string,
): void {
  const given = { image_size: imageSize, cameras, action_space: actionSpace };
  for (const [flag, read] of Object.entries(CHOICES))
    if (given[flag as keyof typeof given] && !isDeepStrictEqual(read(chosen), read(own)))
      throw new InputError(`--env.${flag} is ${read(chosen)}, but ${name} has ${read(own)}. Leave it out`);
}

function choosePreset({ layout, fps }: PresetCall, training: Training | undefined, tasks: Task[]): Preset {
  const chosen = presetOfChoices(layout, tasks);
  const robot = robotOf(tasks[0]);
  const withRate = (preset: Preset): Preset => ({ ...preset, rate: fps ?? preset.rate });
  if (!training)
    return withRate(
      presetFor({ name: "", inputs: {}, isFromBase: false }, chosen ?? DEFAULT_PRESET, false, robot),
    );
  const own = trainedPreset(training);
  // Without a dataset or its preset, the features only suggest a preset, and the user knows better.
  if (own && isCertain(training)) {
    if (chosen && !layout.preset) checkChoices(layout, readPreset(chosen, "openpi"), own, training.name);
    return presetFor(training, layout.preset, false, robot);
  }
  if (layout.preset) return withRate(presetFor(training, layout.preset, false, robot));
  // An image size alone does not say what the actions mean.
  const isSaid = own || layout.actionSpace;
  return withRate(presetFor(training, isSaid ? chosen : undefined, !layout.imageSize, robot));
}

function checkScenes(training: Training | undefined, selection: Selection, options: CheckedOptions): void {
  unlessBadInput(
    () => {
      checkPresetScenes(selection, options);
      if (training?.scenesFile) checkTrainingScenes(training.scenesFile, selection, options);
    },
    (message) => {
      throw new InputError(
        message.replace(
          "--allow-training-scenes",
          "--env.allow_training_scenes=true. The seeds start at --seed",
        ),
      );
    },
  );
}

/** The preset, as JSON, for LeRobot's command. It throws whatever `run` would refuse. */
export async function lerobotPreset(call: PresetCall): Promise<object> {
  const { task, seeds, fps, maxSteps, allowTrainingScenes, layout } = call;
  process.env[PYTHON_VARIABLE] = call.python;
  const perturb = call.perturbation.toLowerCase() === "none" ? undefined : call.perturbation;
  const options = checkOptions(runOptionsSchema, {
    perturb,
    task,
    setup: call.setup,
    // Every task has this seed. LeRobot's own wrap around an imported task's starts.
    seeds: "0",
    maxSteps,
    controlHz: fps,
    preset: layout.preset,
  });
  const selection = await selectEpisodes(options);
  const training = await findTraining(call);
  const preset = choosePreset(call, training, selection.tasks);
  if (fps && fps !== preset.rate)
    throw new InputError(`--env.fps is ${fps}, but ${training?.name} has ${preset.rate}. Leave it out`);
  if (showsMarks(preset))
    throw new InputError(
      "this policy takes marks, and LeRobot's results would not say which parts drew them. Evaluate it with: tableloop run --policy lerobot:PATH",
    );
  checkPresetRobots({ server: { preset } }, selection.tasks);
  checkPresetCameras({ server: { preset } }, selection.tasks);
  if (seeds && !allowTrainingScenes)
    checkScenes(training, { ...selection, seeds: parseSeeds(seeds) }, options);
  return {
    preset: JSON.stringify(preset),
    fps: preset.rate,
    actionSpace: preset.action.space,
    doubts: training ? doubtsAbout(training, Boolean(layout.preset ?? fps)) : [],
  };
}
