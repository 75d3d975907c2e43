// Writes a LeRobotDataset v3.0, with pictures embedded in its Parquet files.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { EpisodeResult } from "../../../results/record.ts";
import type { ActionSpace } from "../../../sim/robot/action-spaces.ts";
import type { RobotSpec } from "../../../sim/robot/spec.ts";
import { type Columns, type ColumnType, ParquetFile, type Row } from "../datasets/parquet.ts";
import { actionNames, type LerobotFrame, stateNames } from "./frames.ts";
import { RunningStats } from "./stats.ts";

const FILE_MEGABYTES = 100;
const FILES_IN_CHUNK = 1000;
const NO_SUBGOAL = -1;

export interface LerobotLayout {
  robot: RobotSpec;
  fps: number;
  actionSpace: ActionSpace;
  images: readonly string[];
  side: number;
  mostSubgoals: number;
  /** Which sentence is a frame's `task`. */
  text: "instruction" | "subgoal";
}

export interface LerobotEpisode extends EpisodeResult {
  instruction: string;
  sentences: string[];
}

interface Feature {
  dtype: Extract<ColumnType, string>;
  shape: number[];
  names: string[] | null;
}

const scalar = (dtype: Feature["dtype"]): Feature => ({ dtype, shape: [1], names: null });
const vector = (dtype: Feature["dtype"], names: string[]): Feature => ({
  dtype,
  shape: [names.length],
  names,
});
const imageKey = (name: string): string => `observation.images.${name}`;

const featuresOf = ({
  robot,
  images,
  side,
  actionSpace,
  mostSubgoals,
}: LerobotLayout): Record<string, Feature> => ({
  ...Object.fromEntries(
    images.map((name) => [
      imageKey(name),
      { dtype: "image", shape: [side, side, 3], names: ["height", "width", "channels"] },
    ]),
  ),
  "observation.state": vector("float32", stateNames(robot)),
  action: vector("float32", actionNames(robot, actionSpace)),
  subgoal: scalar("string"),
  // LeRobot would read a vector of one as a scalar.
  subgoal_states: vector(
    "int64",
    Array.from({ length: Math.max(2, mostSubgoals) }, (_, i) => `subgoal_${i}`),
  ),
  timestamp: scalar("float32"),
  ...Object.fromEntries(
    ["frame_index", "episode_index", "index", "task_index"].map((name) => [name, scalar("int64")]),
  ),
});

const EPISODE_COLUMNS = {
  episode_index: "int64",
  tasks: ["string"],
  length: "int64",
  "data/chunk_index": "int64",
  "data/file_index": "int64",
  dataset_from_index: "int64",
  dataset_to_index: "int64",
  "meta/episodes/chunk_index": "int64",
  "meta/episodes/file_index": "int64",
  scene: "string",
  seed: "int64",
  perturbation: "string",
  success: "bool",
  subgoals: ["string"],
} as const satisfies Columns;

/** LeRobot finds a task's text in the pandas index of its table. */
const TEXT_AS_INDEX = {
  index_columns: ["task"],
  column_indexes: [],
  columns: [
    {
      name: "task_index",
      field_name: "task_index",
      pandas_type: "int64",
      numpy_type: "int64",
      metadata: null,
    },
    { name: "task", field_name: "task", pandas_type: "unicode", numpy_type: "object", metadata: null },
  ],
};

const chunkAndFile = (file: number): number[] => [Math.floor(file / FILES_IN_CHUNK), file % FILES_IN_CHUNK];

function fileName(file: number): string {
  const [chunk, index] = chunkAndFile(file).map((number) => String(number).padStart(3, "0"));
  return `chunk-${chunk}/file-${index}.parquet`;
}

/** Takes each episode's frames in order. The dataset is whole after `close`. */
export class LerobotWriter {
  readonly #folder: string;
  readonly #layout: LerobotLayout;
  readonly #features: Record<string, Feature>;
  readonly #episodes: ParquetFile<typeof EPISODE_COLUMNS>;
  readonly #tasks = new Map<string, number>();
  readonly #stats: Record<string, RunningStats> = {};
  readonly #totals = { episodes: 0, frames: 0, files: 0 };
  #data: { file: ParquetFile<Columns>; bytes: number } | undefined;
  #current = { from: 0, tasks: new Set<string>() };

  constructor(folder: string, layout: LerobotLayout) {
    this.#folder = folder;
    this.#layout = layout;
    this.#features = featuresOf(layout);
    this.#episodes = new ParquetFile(join(folder, "meta/episodes", fileName(0)), EPISODE_COLUMNS);
  }

  #count(key: string, vector: readonly number[]): void {
    this.#stats[key] ??= new RunningStats();
    this.#stats[key].add(vector);
  }

  #newFile(): ParquetFile<Columns> {
    const columns = Object.entries(this.#features).map(([key, { dtype, shape }]) => [
      key,
      shape.length === 1 && shape[0] > 1 ? [dtype] : dtype,
    ]);
    return new ParquetFile(
      join(this.#folder, "data", fileName(this.#totals.files++)),
      Object.fromEntries(columns),
    );
  }

  #endEpisode({ task, seed, perturbation, outcome, steps, sentences }: LerobotEpisode): void {
    const [chunk, file] = chunkAndFile(this.#totals.files - 1);
    this.#episodes.add({
      episode_index: this.#totals.episodes++,
      tasks: [...this.#current.tasks],
      length: steps,
      "data/chunk_index": chunk,
      "data/file_index": file,
      dataset_from_index: this.#current.from,
      dataset_to_index: this.#totals.frames,
      "meta/episodes/chunk_index": 0,
      "meta/episodes/file_index": 0,
      scene: task,
      seed,
      perturbation,
      success: outcome === "success",
      subgoals: sentences,
    });
    this.#current = { from: this.#totals.frames, tasks: new Set() };
    if (this.#data && this.#data.bytes >= FILE_MEGABYTES * 1e6) {
      this.#data.file.close();
      this.#data = undefined;
    }
  }

  add(episode: LerobotEpisode, { images, state, action, subgoal, achieved }: LerobotFrame): void {
    const task = this.#layout.text === "subgoal" ? subgoal : episode.instruction;
    if (!this.#tasks.has(task)) this.#tasks.set(task, this.#tasks.size);
    this.#current.tasks.add(task);
    const frame = this.#totals.frames - this.#current.from;
    const row: Row = {
      "observation.state": state,
      action,
      subgoal,
      subgoal_states: this.#features.subgoal_states.names?.map((_, i) => Number(achieved[i] ?? NO_SUBGOAL)),
      timestamp: frame / this.#layout.fps,
      frame_index: frame,
      episode_index: this.#totals.episodes,
      index: this.#totals.frames++,
      task_index: this.#tasks.get(task),
    };
    this.#count("observation.state", state);
    this.#count("action", action);
    this.#data ??= { file: this.#newFile(), bytes: 0 };
    for (const [i, { file, pixels }] of images.entries()) {
      const key = imageKey(this.#layout.images[i]);
      row[key] = file;
      this.#data.bytes += file.length;
      for (const pixel of pixels) this.#count(key, pixel);
    }
    this.#data.file.add(row);
    if (frame + 1 === episode.steps) this.#endEpisode(episode);
  }

  close(): void {
    this.#data?.file.close();
    this.#episodes.close();
    const meta = (name: string): string => join(this.#folder, "meta", name);
    const tasks = new ParquetFile(
      meta("tasks.parquet"),
      { task_index: "int64", task: "string" },
      { pandas: TEXT_AS_INDEX },
    );
    for (const [task, index] of this.#tasks) tasks.add({ task, task_index: index });
    tasks.close();
    const { episodes, frames } = this.#totals;
    const stats = Object.entries(this.#stats).map(([key, each]) => [
      key,
      each.summary(frames, this.#features[key].dtype === "image" ? (value) => [[value]] : undefined),
    ]);
    const info = {
      codebase_version: "v3.0",
      robot_type: this.#layout.robot.name,
      total_episodes: episodes,
      total_frames: frames,
      total_tasks: this.#tasks.size,
      chunks_size: FILES_IN_CHUNK,
      data_files_size_in_mb: FILE_MEGABYTES,
      fps: this.#layout.fps,
      splits: { train: `0:${episodes}` },
      data_path: "data/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet",
      video_path: null,
      features: this.#features,
    };
    writeFileSync(meta("stats.json"), JSON.stringify(Object.fromEntries(stats), null, 2));
    writeFileSync(meta("info.json"), JSON.stringify(info, null, 2));
  }
}
