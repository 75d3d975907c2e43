import { existsSync, fstatSync, statSync } from "node:fs";
import { InputError } from "../../sim/errors.ts";
import { isSameFile } from "../destinations.ts";

/** Refuses a Markdown, JUnit or CSV file that is stdout itself, if stdout carries JSON or is redirected to a file. */
export function checkStdout(flags: {
  json?: boolean;
  markdown?: string;
  junit?: string;
  csv?: string;
}): void {
  // After a plain stat of a pipe, Node 20 stops resolving symbolic links, and the next import from a linked package breaks.
  const stdout = fstatSync(process.stdout.fd, { bigint: true });
  if (stdout.isCharacterDevice() || !(flags.json || stdout.isFile())) return;
  for (const flag of ["markdown", "junit", "csv"] as const) {
    const path = flags[flag];
    if (path && existsSync(path) && isSameFile(stdout, statSync(path, { bigint: true })))
      throw new InputError(
        `--${flag}: ${path} is where this command prints its ${flags.json ? "JSON" : "table"}. Choose another path`,
      );
  }
}
