// Results go to stdout, and everything else to stderr.

import { SingleBar } from "cli-progress";
import Table from "cli-table3";
import type { Observer } from "../observer.ts";
import { printable } from "./printable.ts";

export const print = (lines: string[]): void => console.log(lines.map(printable).join("\n"));
export const printJson = (value: unknown): void => console.log(JSON.stringify(value, null, 2));

/** Prints a command's result as JSON if `--json` was given, and otherwise as the lines that `describe` returns. */
export const printResult = <T>(
  result: T,
  json: boolean | undefined,
  describe: (result: T) => string[],
): void => (json ? printJson(result) : print(describe(result)));

const BORDERS = [
  "top",
  "top-mid",
  "top-left",
  "top-right",
  "bottom",
  "bottom-mid",
  "bottom-left",
  "bottom-right",
  "left",
  "left-mid",
  "mid",
  "mid-mid",
  "right",
  "right-mid",
];

/** Lines of a table with no borders. `aligns` has an "l" or an "r" for each column. */
export function table(aligns: string, rows: (string | number)[][]): string[] {
  const layout = new Table({
    chars: { ...Object.fromEntries(BORDERS.map((border) => [border, ""])), middle: "  " },
    style: { border: [], "padding-left": 0, "padding-right": 0 },
    colAligns: [...aligns].map((align) => (align === "r" ? "right" : "left")),
  });
  for (const row of rows) layout.push(row.map((cell) => printable(String(cell))));
  return layout
    .toString()
    .split("\n")
    .map((line) => line.trimEnd());
}

/** When stderr is a log file, the progress bar cannot redraw, so it prints a new line this often. */
const LOG_MILLISECONDS = 10_000;

/** Runs `work` with an observer that shows notes and a progress bar. */
export async function withProgress<T>(
  work: (observer: Observer) => Promise<T>,
  unit = "episodes",
): Promise<T> {
  const bar = new SingleBar({
    format: `{bar} {value}/{total} ${unit}, {duration_formatted}`,
    barsize: 30,
    noTTYOutput: true,
    notTTYSchedule: LOG_MILLISECONDS,
    linewrap: true,
    barCompleteChar: "█",
    barIncompleteChar: "░",
  });
  try {
    return await work({
      onNote(note) {
        // On a terminal, erase the progress bar first. It redraws itself below the note.
        console.error((bar.isActive && process.stderr.isTTY ? "\r\x1b[K" : "") + printable(note));
      },
      onProgress(done, total) {
        if (bar.isActive) bar.update(done);
        else bar.start(total, done);
        if (done === total) bar.stop();
      },
    });
  } finally {
    bar.stop();
  }
}
