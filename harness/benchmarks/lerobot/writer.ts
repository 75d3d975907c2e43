// Writes a LeRobotDataset v3.0.
import { join } from "node:path";
import type { EpisodeResult } from "../../../results/record.ts";
import { sum } from "../../../results/statistics/basics.ts";
import { type Feature, featuresOf, type LerobotLayout } from "./features.ts";
import { DataFiles, VideoFiles } from "./files.ts";
import type { LerobotFrame, LerobotPiece } from "./frames.ts";
import { type EpisodeEntry, prefixed, type Summaries, writeMeta } from "./meta.ts";
import { RunningStats } from "./stats.ts";

const NO_SUBGOAL = -1;

type Stats = Record<string, RunningStats>;

function count(stats: Stats, { vectors, pixels }: LerobotFrame): void {
  const add = (key: string, vector: readonly number[]): void => {
    stats[key] ??= new RunningStats();
    stats[key].add(vector);
  };
  for (const [key, vector] of Object.entries(vectors)) add(key, vector);
  for (const [key, sampled] of Object.entries(pixels)) for (const pixel of sampled) add(key, pixel);
}

const summarise = (stats: Stats): Summaries =>
  Object.fromEntries(Object.entries(stats).map(([key, each]) => [key, each.summaries()]));

/** Takes each episode's pieces in order. The dataset is whole after `close`. */
export class LerobotWriter {
  readonly #folder: string;
  readonly #layout: LerobotLayout;
  readonly #features: Record<string, Feature>;
  readonly #data: DataFiles;
  readonly #videos = new Map<string, VideoFiles>();
  readonly #episodes: EpisodeEntry[] = [];
  readonly #tasks = new Map<string, number>();
  readonly #stats: Stats = {};
  #frames = 0;
  #current = { from: 0, tasks: new Set<string>(), stats: {} as Stats };

  constructor(folder: string, layout: LerobotLayout) {
    this.#folder = folder;
    this.#layout = layout;
    this.#features = featuresOf(layout);
    const columns = [];
    for (const [key, { dtype, shape }] of Object.entries(this.#features)) {
      if (dtype === "video")
        this.#videos.set(key, new VideoFiles(join(folder, "videos", key), layout.preset.rate));
      else columns.push([key, shape.length === 1 && shape[0] > 1 ? [dtype] : dtype]);
    }
    this.#data = new DataFiles(join(folder, "data"), Object.fromEntries(columns));
  }

  #addFrame(frame: LerobotFrame, instruction: string): void {
    const { vectors, files, subgoal, achieved } = frame;
    const task = this.#layout.text === "subgoal" ? subgoal : instruction;
    if (!this.#tasks.has(task)) this.#tasks.set(task, this.#tasks.size);
    this.#current.tasks.add(task);
    count(this.#stats, frame);
    count(this.#current.stats, frame);
    const index = this.#frames - this.#current.from;
    // LeRobot stores a vector of one as a scalar.
    const numbers = Object.entries(vectors).map(([key, vector]) => [
      key,
      vector.length > 1 ? vector : vector[0],
    ]);
    const row = {
      ...Object.fromEntries(numbers),
      ...files,
      subgoal,
      subgoal_states: this.#features.subgoal_states.names?.map((_, i) => Number(achieved[i] ?? NO_SUBGOAL)),
      timestamp: index / this.#layout.preset.rate,
      frame_index: index,
      episode_index: this.#episodes.length,
      index: this.#frames++,
      task_index: this.#tasks.get(task),
    };
    this.#data.add(row, sum(Object.values(files).map(({ length }) => length)));
  }

  async #endEpisode(
    { task, seed, perturbation, outcome, steps }: EpisodeResult,
    subgoals: string[],
  ): Promise<void> {
    const row = {
      episode_index: this.#episodes.length,
      tasks: [...this.#current.tasks],
      length: steps,
      ...prefixed("data", this.#data.endEpisode()),
      dataset_from_index: this.#current.from,
      dataset_to_index: this.#frames,
      scene: task,
      seed,
      perturbation,
      success: outcome === "success",
      subgoals,
    };
    for (const [key, files] of this.#videos)
      Object.assign(row, prefixed(`videos/${key}`, await files.endEpisode()));
    this.#episodes.push({ row, summaries: summarise(this.#current.stats) });
    this.#current = { from: this.#frames, tasks: new Set(), stats: {} };
  }

  async add(episode: EpisodeResult, { instruction, sentences, frames, clips }: LerobotPiece): Promise<void> {
    for (const frame of frames) this.#addFrame(frame, instruction);
    for (const [key, files] of this.#videos) await files.add(clips[key]);
    if (this.#frames - this.#current.from === episode.steps) await this.#endEpisode(episode, sentences);
  }

  async close(): Promise<void> {
    this.#data.close();
    for (const files of this.#videos.values()) await files.close();
    writeMeta(join(this.#folder, "meta"), this.#layout, {
      episodes: this.#episodes,
      tasks: [...this.#tasks.keys()],
      whole: summarise(this.#stats),
    });
  }

  /** Lets go of the files that are still open. After `close` there are none. */
  async release(): Promise<void> {
    for (const files of this.#videos.values()) await files.abandon();
  }
}
