// The public API. Whatever is exported here keeps working in every later release.
export type {
  Directive,
  Marks,
  PolicyObservation,
  Situation,
  Subgoal,
  Switch,
  Verification,
} from "../policies/parts.ts";
export type { EpisodeContext } from "../policies/system/user-module.ts";
export type { BlameResult } from "../results/bottleneck.ts";
export type { Comparison } from "../results/gate/comparison.ts";
export type { Trend } from "../results/gate/trend.ts";
export type { ScoreKind } from "../results/scores/kinds.ts";
export {
  Environment,
  type EnvironmentOptions,
  type ResetOptions,
  type StepResult,
} from "../scenes/environment.ts";
export type { Observation } from "../scenes/observation.ts";
export { InputError } from "../sim/errors.ts";
export { type BlameOptions, blame } from "./blame/blame.ts";
export { type CheckOptions, type CheckResult, checkTasks } from "./check.ts";
export { compareSwitching, type SwitchingComparison, type SwitchingOptions } from "./compare-switching.ts";
export type { RunSummary } from "./episodes/conclude.ts";
export { exportDataset } from "./export/export.ts";
export type { ExportKind, ExportOptions, ExportResult } from "./export/options.ts";
export { type CompareOptions, compare } from "./gate/compare.ts";
export { type PromoteOptions, type Promotion, promote, type TrendOptions, trend } from "./gate/nights.ts";
export { type MergeOptions, merge } from "./merge.ts";
export type { Observer } from "./observer.ts";
export { type ProbeResult, probe } from "./probe.ts";
export { type ReplayOptions, type ReplayResult, replay } from "./replay.ts";
export { type ReportOptions, type ReportResult, report } from "./report.ts";
export { reward } from "./reward.ts";
export { run } from "./run.ts";
export type { ScoreOptions } from "./score/options.ts";
export { type ScoreResult, score } from "./score/score.ts";
export type { RunOptions } from "./setup/options.ts";
export { type SheetOptions, sheet } from "./sheet.ts";
export { describeTasks, listTasks, type TaskDescription, type TaskListing } from "./tasks.ts";
