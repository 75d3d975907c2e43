// Results as cells and lines of text.
import type { Gain } from "../../results/paired.ts";
import type { Summary, Tally } from "../../results/summary.ts";

const MOST_MESSAGES = 5;

export const percent = (share: number | null): string =>
  share === null ? "-" : `${(100 * share).toFixed(1)}%`;

export const points = (share: number): string =>
  (100 * share).toLocaleString("en", {
    signDisplay: "exceptZero",
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });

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
  interval.map(percent).join(" to "),
  percent(subgoalsReached),
  meanSteps?.toFixed(0) ?? "-",
  String(errors),
];

export const GAIN_HEADINGS = ["gain", "its 95% interval"];

export const gainCells = (paired: Gain | null): string[] =>
  paired?.pairs ? [points(paired.gain), paired.interval.map(points).join(" to ")] : ["", ""];

/** A server's traceback keeps its lines, indented so that none can pass for ours. */
export const indented = (text: string): string[] =>
  text.split(/\r?\n/).map((line, i) => (i === 0 ? line : `    ${line}`));

export const messageLines = (messages: Summary["messages"]): string[] => [
  ...messages
    .slice(0, MOST_MESSAGES)
    .flatMap(({ episodes, outcome, message, task, seed }) =>
      indented(`${episodes} x ${outcome}: ${message} (first: ${task}, seed ${seed})`),
    ),
  ...(messages.length > MOST_MESSAGES ? ["More messages are in episodes.jsonl."] : []),
];
