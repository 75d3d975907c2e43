// Ctrl-C and its kin. All that is finished is on disk already, so the process can end at once.
import { constants } from "node:os";
import { commandLine } from "../command-line.ts";
import { EXIT } from "./exit-codes.ts";
import { printable } from "./printable.ts";

let resumption: string[] | undefined;

/** A Redis address can hold one before its host, and in its query. */
const withoutPassword = (word: string): string =>
  /rediss?:\/\//i.test(word)
    ? word.replace(/([?&]password=)[^&]*/gi, "$1PASSWORD").replace(/(:\/\/[^:@]*:).*@/, "$1PASSWORD@")
    : word;

/** Says that this command resumes when it is given again, with `more` added. */
export function isResumable(...more: string[]): void {
  resumption = [...process.argv.slice(2).map(withoutPassword), ...more];
}

export function stopOnSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.on(signal, () => {
      if (resumption)
        console.error(
          `\nStopped. What was finished is kept. To resume:\n  ${printable(commandLine(resumption))}`,
        );
      // Exiting, unlike dying of the signal, frees the folder's lock and lets Playwright end its browser.
      process.exit(EXIT.signalled + constants.signals[signal]);
    });
}
