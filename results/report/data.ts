// All that the page knows before it opens an episode.

import type { Comparison, Flip } from "../gate/comparison.ts";
import type { Trend } from "../gate/trend.ts";
import type { EpisodeResult } from "../record.ts";
import type { BlameResult } from "../statistics/bottleneck.ts";
import type { Manifest } from "../store/manifest.ts";
import type { Summary, Tally } from "../summary.ts";
import type { SystemLabel } from "../system.ts";
import type { RunTable } from "../table/table.ts";

export interface Episode
  extends Omit<EpisodeResult, "orderBroken" | "queries" | "refused" | "unusable" | `${string}Tokens`> {
  /** Safe in a link and as a file's name. */
  name: string;
  /** Its record is missing or damaged. */
  unreadable?: true;
}

export interface ListedEpisode extends Episode {
  change?: Flip["change"];
  /** The baseline's side of a flip, if the baseline is still there. */
  before?: Episode;
}

/** Quoted for a shell. The page adds an episode's task, seed and perturbation. */
export interface Commands {
  run: string;
  replay: string;
  /** Each task's file or id, and the task as the two commands name it. */
  tasks: Record<"id" | "source" | "run" | "replay", string>[];
  /** Says which keys were left out of `run`, if any were. */
  keys?: string;
}

/** A run's name, and what is needed to repeat one of its episodes. */
export interface Source {
  /** The name of its folder. */
  name: string;
  system: SystemLabel;
  commands: Commands;
  /** The parts that are behind a server. */
  served: string[];
  /** Its policy or agent was a function given to Python's `evaluate`, so no command can run it. */
  isPythonFunction: boolean;
  tasks: Record<"id" | "family", string>[];
  perturbed: boolean;
}

export type Grouping = "family" | "task" | "length" | "perturbation";
export type Group = Tally & { name: string };

export interface ReportData {
  run: Source;
  manifest: Pick<Manifest, "createdAt" | "settings" | "versions">;
  summary: Omit<Summary, "tasks" | "perturbations">;
  groups: Record<Grouping, Group[]>;
  /** For each length: how many episodes reached 0 subgoals, 1, and so on. */
  progress: { length: number; reached: number[] }[];
  /** By task, seed and perturbation. */
  episodes: ListedEpisode[];
  /** The name of the episode to look at first. */
  featured?: string;
  notices: string[];
  comparison?: Omit<Comparison, "flipped"> & {
    baselineName: string;
    /** Missing if the baseline is gone, and the comparison is from before systems had labels. */
    baselineSystem?: SystemLabel;
  };
  baseline?: Source;
  /** Files that the baseline and the run read from one path, but with different hashes. */
  overwritten: string[];
  /** Why flipped episodes cannot play side by side. */
  baselineGone?: string;
  /** The run beside others. */
  table?: RunTable;
  blame?: BlameResult;
  trend?: Trend & { current?: string };
}

declare global {
  interface Window {
    tableloopReport?: ReportData;
    tableloopRecords?: Record<string, string>;
  }
}
