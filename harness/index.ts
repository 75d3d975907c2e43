// The public API. Whatever is exported here keeps working in every later release.
export type { Arm, ArmCall, MoveResult } from "../policies/agents/arm.ts";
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
export type { Comparison } from "../results/gate/comparison.ts";
export type { Trend } from "../results/gate/trend.ts";
export type { BlameResult } from "../results/statistics/bottleneck.ts";
export type { RunTable } from "../results/table/table.ts";
export {
  Environment,
  type EnvironmentOptions,
  type ResetOptions,
  type StepResult,
} from "../scenes/environment.ts";
export type { GoalInput, ObjectState } from "../scenes/goals/custom/input.ts";
export type { Observation } from "../scenes/observation.ts";
export { InfrastructureError, InputError } from "../sim/errors.ts";
export { exportDataset } from "./benchmarks/export/export.ts";
export type { ExportKind, ExportOptions, ExportResult } from "./benchmarks/export/options.ts";
export { reward } from "./benchmarks/reward.ts";
export type { ScoreKind } from "./benchmarks/score/kinds.ts";
export type { ScoreOptions } from "./benchmarks/score/options.ts";
export { type ScoreResult, score } from "./benchmarks/score/score.ts";
export { type SheetOptions, sheet } from "./benchmarks/sheet/sheet.ts";
export { type BlameOptions, blame } from "./diagnose/blame/blame.ts";
export { type CheckOptions, type CheckResult, checkTasks } from "./diagnose/check.ts";
export {
  compareSwitching,
  type SwitchingComparison,
  type SwitchingOptions,
} from "./diagnose/compare-switching.ts";
export { type ProbeResult, probe } from "./diagnose/probe/probe.ts";
export { type CompareOptions, compare } from "./nightly/compare.ts";
export { type PromoteOptions, type Promotion, promote, type TrendOptions, trend } from "./nightly/nights.ts";
export type { Observer } from "./observer.ts";
export { type ReplayOptions, type ReplayResult, replay } from "./replay/replay.ts";
export { type ReportOptions, type ReportResult, report } from "./report/report.ts";
export { type MergeOptions, merge } from "./run/merge.ts";
export { run } from "./run/run.ts";
export type { RunOptions } from "./run/setup/options.ts";
export type { RunSummary } from "./run/summary.ts";
export { type TableOptions, table } from "./table.ts";
export { describeTasks, listTasks, type TaskDescription, type TaskListing } from "./tasks.ts";
