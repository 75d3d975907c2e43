import { existsSync, fstatSync, statSync } from "node:fs";
import { InputError } from "../../sim/errors.ts";
import { isSameFile } from "../destinations.ts";

/** A report can follow the table down a pipe. It cannot share the output with JSON, nor a file with anything. */
export function checkStdout(flags: { json?: boolean; markdown?: string; junit?: string }): void {
  const stdout = fstatSync(process.stdout.fd);
  if (stdout.isCharacterDevice() || !(flags.json || stdout.isFile())) return;
  for (const flag of ["markdown", "junit"] as const) {
    const path = flags[flag];
    if (path && existsSync(path) && isSameFile(stdout, statSync(path)))
      throw new InputError(
        `--${flag}: ${path} is where this command prints its ${flags.json ? "JSON" : "table"}. Choose another path`,
      );
  }
}
