// Figures as cells of text, for the terminal, Markdown and the report alike.
import type { TaskComparison } from "../gate/comparison.ts";
import type { Interval } from "../statistics/basics.ts";
import type { Difference, Gain } from "../statistics/paired.ts";
import type { StrictRate, Tally } from "../summary.ts";
import type { SystemLabel } from "../system.ts";

export const percent = (share: number | null = null): string =>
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

export const STANDARD_SETUP = "standard";

export const systemSentence = (system: SystemLabel): string =>
  `${system.name} (parts that read true state: ${oraclesCell(system)})${system.setup ? ` on the setup ${system.setup}` : ""}`;

export const VERDICTS = { pass: "Pass", regression: "Regression", undecided: "Undecided" };

/** Errors count in no rate. */
export const successesOf = ({ successes, episodes, errors }: Tally): string =>
  `${count(successes)}/${count(episodes - errors)}`;

export const hasStrictRate = (rate: StrictRate | null | undefined): boolean => rate?.strictRate !== undefined;

export const strictSpan = ({ strictInterval }: StrictRate): string =>
  strictInterval ? span(strictInterval, percent) : "-";

/** As in "80.0% (49.0% to 94.3%)". */
export const strictFigure = (rate: StrictRate): string => `${percent(rate.strictRate)} (${strictSpan(rate)})`;

type TallyCells = Record<string, (tally: Tally) => string>;

const RATE_CELLS: TallyCells = {
  success: ({ successes, episodes, errors }) => `${successes}/${episodes - errors}`,
  rate: ({ successRate }) => percent(successRate),
  "95% interval": ({ interval }) => span(interval, percent),
};
const STRICT_CELLS: TallyCells = {
  strict: ({ strictRate }) => percent(strictRate),
  "its interval": strictSpan,
};
const PROGRESS_CELLS: TallyCells = { subgoals: ({ subgoalsReached }) => percent(subgoalsReached) };
const FURTHER_CELLS: TallyCells = {
  steps: ({ meanSteps }) => meanSteps?.toFixed(0) ?? "-",
  errors: ({ errors }) => String(errors),
};

export interface TallyColumns {
  headings: string[];
  /** An "r" for each column. */
  aligns: string;
  cells(tally: Tally): string[];
}

/** The columns of a table that shows these tallies. A `brief` one has no steps or errors. */
export function tallyColumns(shown: readonly Tally[], { brief = false } = {}): TallyColumns {
  const columns = Object.entries({
    ...RATE_CELLS,
    ...(shown.some(hasStrictRate) && STRICT_CELLS),
    ...PROGRESS_CELLS,
    ...(!brief && FURTHER_CELLS),
  });
  return {
    headings: columns.map(([heading]) => heading),
    aligns: "r".repeat(columns.length),
    cells: (tally) => columns.map(([, cellOf]) => cellOf(tally)),
  };
}

export const GAIN_HEADINGS = ["gain", "its 95% interval"];

export const changeCells = ({ gain, interval }: Difference): string[] => [
  points(gain),
  span(interval, points),
];

export const gainCells = (paired: Gain | null): string[] => (paired?.pairs ? changeCells(paired) : ["", ""]);

/** What the gate found of one task, if anything. */
export const findingOf = ({ moved, doubtful }: TaskComparison): string | undefined =>
  moved ?? (doubtful ? "undecided" : undefined);
