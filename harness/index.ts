// The public API. Whatever is exported here keeps working in every later release.
export type {
  Directive,
  Marks,
  Observation,
  PolicyObservation,
  Situation,
  Subgoal,
  Switch,
  Verification,
} from "../policies/parts.ts";
export type { EpisodeContext } from "../policies/system/user-module.ts";
export type { ScoreKind } from "../results/scores/kinds.ts";
export { InputError } from "../sim/errors.ts";
export { type BlameOptions, type BlameResult, blame } from "./blame/blame.ts";
export { type CheckOptions, type CheckResult, checkTasks } from "./check.ts";
export { compareSwitching, type SwitchingComparison, type SwitchingOptions } from "./compare-switching.ts";
export { exportDataset } from "./export/export.ts";
export type { ExportKind, ExportOptions, ExportResult } from "./export/options.ts";
export type { Observer } from "./observer.ts";
export { type ProbeResult, probe } from "./probe.ts";
export { type ReplayOptions, type ReplayResult, replay } from "./replay.ts";
export { type RunSummary, run } from "./run.ts";
export type { ScoreOptions } from "./score/options.ts";
export { type ScoreResult, score } from "./score/score.ts";
export type { RunOptions } from "./setup/options.ts";
export { type SheetOptions, sheet } from "./sheet.ts";
export { describeTasks, listTasks, type TaskDescription, type TaskListing } from "./tasks.ts";
