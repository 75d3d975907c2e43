// Errors and faults as lines for the terminal.
import type { Summary } from "../../results/summary.ts";

const MOST_MESSAGES = 5;

/** Splits a message such as a server's traceback into lines, indented so that they stand apart from our own. */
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
