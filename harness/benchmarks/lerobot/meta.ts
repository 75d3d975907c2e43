// Writes a LeRobotDataset's `meta/` folder.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../../../results/statistics/basics.ts";
import { type Columns, type ColumnType, ParquetFile, type Row } from "../datasets/parquet.ts";
import { featuresOf, type LerobotLayout } from "./features.ts";
import { FILE_LAYOUT, fileName } from "./files.ts";
import { storedStats } from "./normalisation.ts";
import type { Summary } from "./stats.ts";

/** By feature. */
export type Summaries = Record<string, Summary[]>;

export interface EpisodeEntry {
  row: Row & { length: number };
  summaries: Summaries;
}

const EPISODE_COLUMNS: Columns = {
  tasks: ["string"],
  scene: "string",
  perturbation: "string",
  success: "bool",
  subgoals: ["string"],
};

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

export const prefixed = <Value>(prefix: string, values: Record<string, Value>): Record<string, Value> =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [`${prefix}/${name}`, value]));

/** The columns that depend on the features hold numbers, or lists of them. */
function numberColumn(name: string, value: unknown): ColumnType {
  if (Array.isArray(value)) return [numberColumn(name, value[0])];
  return /^stats\/.*(?<!\/count)$|_timestamp$/.test(name) ? "float64" : "int64";
}

function writeEpisodes(
  path: string,
  entries: readonly EpisodeEntry[],
  rowOf: (entry: EpisodeEntry) => Row,
): void {
  const columns = Object.entries(rowOf(entries[0])).map(([name, value]) => [
    name,
    EPISODE_COLUMNS[name] ?? numberColumn(name, value),
  ]);
  const file = new ParquetFile(path, Object.fromEntries(columns));
  for (const entry of entries) file.add(rowOf(entry));
  file.close();
}

function writeTasks(path: string, tasks: readonly string[]): void {
  const file = new ParquetFile(path, { task_index: "int64", task: "string" }, { pandas: TEXT_AS_INDEX });
  for (const [index, task] of tasks.entries()) file.add({ task, task_index: index });
  file.close();
}

export function writeMeta(
  folder: string,
  layout: LerobotLayout,
  { episodes, tasks, whole }: { episodes: readonly EpisodeEntry[]; tasks: string[]; whole: Summaries },
): void {
  const features = featuresOf(layout);
  const frames = sum(episodes.map(({ row }) => row.length));
  const statsOf = (summaries: Summaries, count: number): [string, Record<string, unknown>][] =>
    Object.entries(summaries).map(([key, each]) => [
      key,
      storedStats(key, features[key], each, whole[key], count),
    ]);
  writeEpisodes(join(folder, "episodes", fileName(0, "parquet")), episodes, ({ row, summaries }) =>
    Object.assign(
      { ...row, ...prefixed("meta/episodes", { chunk_index: 0, file_index: 0 }) },
      ...statsOf(summaries, row.length).map(([key, stats]) => prefixed(`stats/${key}`, stats)),
    ),
  );
  writeTasks(join(folder, "tasks.parquet"), tasks);
  const info = {
    codebase_version: "v3.0",
    robot_type: layout.robot.name,
    total_episodes: episodes.length,
    total_frames: frames,
    total_tasks: tasks.length,
    fps: layout.preset.rate,
    splits: { train: `0:${episodes.length}` },
    ...FILE_LAYOUT,
    ...(Object.values(features).every(({ dtype }) => dtype !== "video") && { video_path: null }),
    features,
  };
  writeFileSync(
    join(folder, "stats.json"),
    JSON.stringify(Object.fromEntries(statsOf(whole, frames)), null, 2),
  );
  writeFileSync(join(folder, "info.json"), JSON.stringify(info, null, 2));
}
