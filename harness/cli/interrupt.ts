// Handles Ctrl-C and other stop signals. Finished episodes are already on disk, so the process can exit immediately.

import { constants } from "node:os";
import { keysToPutBack, wordWithoutKeys } from "../../policies/secrets.ts";
import { commandLine } from "../command-line.ts";
import { EXIT } from "./exit-codes.ts";
import { printable } from "./printable.ts";

let resumption: string[] | undefined;

/** Makes a stop signal print how to resume: the current command line with the arguments in `more` added. */
export function markResumable(...more: string[]): void {
  resumption = [...process.argv.slice(2).map(wordWithoutKeys), ...more];
}

const resumeMessage = (words: string[]): string =>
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
      if (resumption) console.error(resumeMessage(resumption));
      // Exiting, unlike dying of the signal, frees the folder's lock and lets Playwright end its browser.
      process.exit(EXIT.signalled + constants.signals[signal]);
    });
}
