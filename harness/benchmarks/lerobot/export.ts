import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Preset, presetName, showsMarks } from "../../../policies/remote/preset.ts";
import { sum } from "../../../results/statistics/basics.ts";
import { FORMATS } from "../../../results/store/format/versions.ts";
import { readRecord } from "../../../results/store/records.ts";
import { InputError } from "../../../sim/errors.ts";
import type { Observer } from "../../observer.ts";
import { DATASET_PRESET, DATASET_SCENES, type TrainingScenes } from "../../run/setup/training-scenes.ts";
import { VERSIONS } from "../../versions.ts";
import { lerobotCard } from "../datasets/card.ts";
import { CARD, checkNoOverwrite, staged } from "../datasets/folder.ts";
import type { Checked, ExportResult } from "../export/options.ts";
import type { Source, Sources } from "../export/sources.ts";
import { withWorkers } from "../export/workers.ts";
import type { LerobotLayout } from "./features.ts";
import { datasetPreset, presetText } from "./preset.ts";
import { LerobotWriter } from "./writer.ts";

/** A worker draws this many pixels in one call, so that a long episode takes no more memory. */
const PIECE_PIXELS = 2e7;

function* piecesOf(
  episodes: readonly Source[],
  { images }: Preset,
): Generator<Source & { steps: [number, number] }> {
  const pixels = sum(Object.values(images).map(({ size }) => size.width * size.height));
  const size = Math.ceil(PIECE_PIXELS / Math.max(1, pixels));
  for (const episode of episodes)
    for (let from = 0; from < episode.key.steps; from += size)
      yield { ...episode, steps: [from, Math.min(from + size, episode.key.steps)] };
}

function fitsInVideos({ images }: Preset, observer: Observer): boolean {
  const odd = Object.values(images).find(({ size }) => size.width % 2 === 1 || size.height % 2 === 1)?.size;
  if (odd)
    observer.onNote?.(
      `The images are PNG files, since a video's sides must be even, unlike ${odd.width}x${odd.height}`,
    );
  return !odd;
}

function layoutOf(
  episodes: readonly Source[],
  options: Checked<"lerobot">,
  observer: Observer,
): LerobotLayout {
  const tasks = new Map(episodes.map((each) => [`${each.folder}/${each.key.task}`, each]));
  const samples = [...tasks.values()].map(({ folder, key }) => {
    const { actionSpace, controlHz, scene, steps } = readRecord(folder, key);
    return {
      folder,
      actionSpace,
      controlHz,
      world: scene.world,
      isMarked: Boolean(steps[0].directive?.marks),
    };
  });
  const [{ actionSpace, controlHz, world }] = samples;
  if (samples.some((each) => each.actionSpace !== actionSpace || each.controlHz !== controlHz)) {
    const runs = new Set(
      samples.map((each) => `${each.folder} has ${each.actionSpace} at ${each.controlHz} Hz`),
    );
    throw new InputError(`a dataset has one action space and one rate, but ${[...runs].join(", and ")}`);
  }
  const other = samples.find(
    ({ world: { robot } }) =>
      robot.name !== world.robot.name || robot.links.length !== world.robot.links.length,
  );
  if (other)
    throw new InputError(
      `a dataset has one robot, but the runs have ${world.robot.name} and ${other.world.robot.name}. Export them apart`,
    );
  const cameras = samples.map((each) => Object.keys(each.world.cameras));
  const hasImported = episodes.some(({ imported }) => imported);
  const preset = datasetPreset(
    options,
    { robot: world.robot, actionSpace, controlHz, cameras, hasImported },
    observer,
  );
  const unmarked = samples.find(({ isMarked }) => !isMarked);
  if (showsMarks(preset) && unmarked)
    throw new InputError(
      `${options.promptImage ? "--prompt-image" : "--preset has the marked image"}: the policy of ${unmarked.folder} was shown no marks`,
    );
  if (showsMarks(preset) && options.vary?.includes("camera"))
    throw new InputError(
      "--vary camera cannot go with the marked image, as the marks were made for the recorded camera. Run with --perturb camera",
    );
  const mostSubgoals = episodes.reduce((most, { key }) => Math.max(most, key.subgoals), 0);
  const lossless = options.lossless || !fitsInVideos(preset, observer);
  return { robot: world.robot, preset, lossless, mostSubgoals, text: options.text };
}

function scenesOf(episodes: readonly Source[]): TrainingScenes {
  const tasks = new Map<string, { hash: string; seeds: Set<number> }>();
  for (const { key, taskHash } of episodes) {
    const task = tasks.get(key.task) ?? { hash: taskHash, seeds: new Set() };
    tasks.set(key.task, task);
    task.seeds.add(key.seed);
  }
  const listed = [...tasks].map(([id, { hash, seeds }]) => [
    id,
    { hash, seeds: [...seeds].sort((a, b) => a - b) },
  ]);
  return { formatVersion: FORMATS.trainingScenes.version, tasks: Object.fromEntries(listed) };
}

export async function exportLerobot(
  sources: Sources,
  options: Checked<"lerobot">,
  observer: Observer,
): Promise<ExportResult> {
  const { out, successes, text, vary } = options;
  checkNoOverwrite(out);
  const episodes = sources.episodes.filter(
    ({ key }) => key.steps > 0 && (!successes || key.outcome === "success"),
  );
  if (episodes.length === 0)
    throw new InputError(`no episode of the runs ${successes ? "is a success" : "has an action"}`);
  const layout = layoutOf(episodes, options, observer);
  const { preset, lossless } = layout;
  const rows = sum(episodes.map(({ key }) => key.steps));
  const videos = lossless || Object.keys(preset.images).length === 0 ? [] : ["videos"];
  // LeRobot looks for meta/ first, so that goes in last.
  await staged(out, ["data", ...videos, CARD, "meta"], async (stage) => {
    const writer = new LerobotWriter(stage, layout);
    await withWorkers(rows, undefined, options, async ({ pool, draw }) => {
      const drawn = pool.inOrder(piecesOf(episodes, preset), async (spec) => ({
        episode: spec.key,
        piece: await draw("drawFrames", { ...spec, preset, lossless }),
      }));
      let done = 0;
      observer.onProgress?.(0, rows);
      for await (const { episode, piece } of drawn) {
        await writer.add(episode, piece);
        done += piece.frames.length;
        observer.onProgress?.(done, rows);
      }
      await writer.close();
    }).finally(() => writer.release());
    mkdirSync(dirname(join(stage, DATASET_PRESET)));
    writeFileSync(join(stage, DATASET_PRESET), presetText(preset));
    writeFileSync(join(stage, DATASET_SCENES), `${JSON.stringify(scenesOf(episodes))}\n`);
    const settings = {
      successes,
      text,
      lossless,
      vary,
      preset: options.preset && presetName(options.preset),
    };
    writeFileSync(
      join(stage, CARD),
      lerobotCard({ version: VERSIONS.tableloop, runs: sources.runs, settings }),
    );
  });
  return { out, rows, episodes: episodes.length, splits: { train: rows } };
}
