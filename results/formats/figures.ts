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

export const count = (n: number): string => n.toLocaleString("en");

/** As in "1 pair" and "1,200 pairs". Text that scripts may read passes `String`, which groups no digits. */
export const counted = (n: number, noun: string, format = count): string =>
  `${format(n)} ${noun}${n === 1 ? "" : "s"}`;

/** As in "3 dropped, 1 stalled". */
export const listCounts = (counts: object): string =>
  Object.entries(counts)
    .map(([name, n]) => `${n} ${name}`)
    .join(", ");

export const span = (interval: Interval, figure: (share: number) => string): string =>
  interval.map(figure).join(" to ");

export const pValue = (p: number): string => (p < 0.001 ? "< 0.001" : p.toFixed(3));

export const oraclesCell = ({ oracleParts }: Pick<SystemLabel, "oracleParts">): string =>
  oracleParts.join(", ") || "none";

export const systemSentence = (system: SystemLabel): string =>
  `${system.name} (parts that read true state: ${oraclesCell(system)})`;

export const VERDICTS = { pass: "Pass", regression: "Regression", undecided: "Undecided" };

/** Errors count in no rate. */
export const successesOf = ({ successes, episodes, errors }: Tally): string =>
  `${count(successes)}/${count(episodes - errors)}`;

export const TALLY_HEADINGS = ["success", "rate", "95% interval", "subgoals", "steps", "errors"];

export const tallyCells = (tally: Tally): string[] => [
  `${tally.successes}/${tally.episodes - tally.errors}`,
  percent(tally.successRate),
  span(tally.interval, percent),
  percent(tally.subgoalsReached),
  tally.meanSteps?.toFixed(0) ?? "-",
  String(tally.errors),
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
