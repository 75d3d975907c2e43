// Ctrl-C and its kin. All that is finished is on disk already, so the process can end at once.

import { constants } from "node:os";
import { keysToPutBack, wordWithoutKeys } from "../../policies/secrets.ts";
import { commandLine } from "../command-line.ts";
import { EXIT } from "./exit-codes.ts";
import { printable } from "./printable.ts";

let resumption: string[] | undefined;

/** Says that this command resumes when it is given again, with `more` added. */
export function isResumable(...more: string[]): void {
  resumption = [...process.argv.slice(2).map(wordWithoutKeys), ...more];
}

const farewell = (words: string[]): string =>
  [
    "\nStopped. What was finished is kept. To resume:",
    `  ${printable(commandLine(words))}`,
    keysToPutBack(words),
  ]
    .filter(Boolean)
    .join("\n");

export function stopOnSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.on(signal, () => {
      if (resumption) console.error(farewell(resumption));
      // Exiting, unlike dying of the signal, frees the folder's lock and lets Playwright end its browser.
      process.exit(EXIT.signalled + constants.signals[signal]);
    });
}
