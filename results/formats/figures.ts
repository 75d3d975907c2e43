// Figures as cells of text, for the terminal, Markdown and the report alike.
import type { TaskComparison } from "../gate/comparison.ts";
import type { Interval } from "../statistics/basics.ts";
import type { Difference, Gain } from "../statistics/paired.ts";
import type { Tally } from "../summary.ts";
import type { SystemLabel } from "../system.ts";

export const percent = (share: number | null): string =>
  share === null ? "-" : `${(100 * share).toFixed(1)}%`;

export const points = (share: number): string =>
  (100 * share).toLocaleString("en", {
    signDisplay: "exceptZero",
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });

export const span = (interval: Interval, figure: (share: number) => string): string =>
  interval.map(figure).join(" to ");

export const chance = (p: number): string => (p < 0.001 ? "< 0.001" : p.toFixed(3));

export const oraclesCell = ({ oracleParts }: Pick<SystemLabel, "oracleParts">): string =>
  oracleParts.join(", ") || "none";

export const systemSentence = (system: SystemLabel): string =>
  `${system.name} (parts that read true state: ${oraclesCell(system)})`;

export const VERDICTS = { pass: "Pass", regression: "Regression", undecided: "Undecided" };

export const TALLY_HEADINGS = ["success", "rate", "95% interval", "subgoals", "steps", "errors"];

export const tallyCells = ({
  episodes,
  successes,
  errors,
  successRate,
  interval,
  subgoalsReached,
  meanSteps,
}: Tally): string[] => [
  `${successes}/${episodes - errors}`,
  percent(successRate),
  span(interval, percent),
  percent(subgoalsReached),
  meanSteps?.toFixed(0) ?? "-",
  String(errors),
];

export const GAIN_HEADINGS = ["gain", "its 95% interval"];

export const changeCells = ({ gain, interval }: Difference): string[] => [
  points(gain),
  span(interval, points),
];

export const gainCells = (paired: Gain | null): string[] => (paired?.pairs ? changeCells(paired) : ["", ""]);

/** What the gate found of one task, if anything. */
export const findingOf = ({ moved, doubtful }: TaskComparison): string | undefined =>
  moved ?? (doubtful ? "undecided" : undefined);
