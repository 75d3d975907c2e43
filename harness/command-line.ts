// Commands that are printed to be pasted into a POSIX shell.
import { packageFile } from "../sim/package-file.ts";
import { FIELDS } from "./run/setup/option-table.ts";
import { flagName, type RunOptions } from "./run/setup/options.ts";

/** Within single quotes a shell expands nothing. zsh would expand a leading `=`. */
export const quoted = (word: string): string =>
  /^(?!=)[\w.,:/@=+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/**
 * Starts this copy of the program, from any folder. No install puts `tableloop` on the PATH, and outside the
 * clone or project `npx tableloop` would ask the registry for a package of that name.
 */
export const commandLine = (words: string[]): string =>
  ["node", packageFile("dist/harness/cli/main.js"), ...words].map(quoted).join(" ");

/** Turns a run's options into unquoted command-line arguments. A list repeats its flag, except for the seeds. */
export const flagsOf = (options: { [Key in keyof RunOptions]?: unknown }): string[] =>
  Object.entries(options)
    .filter(([key, value]) => key in FIELDS && value !== undefined && value !== false)
    .flatMap(([key, value]) => {
      const flag = `--${flagName(key)}`;
      if (value === true) return [flag];
      if (!Array.isArray(value)) return [flag, typeof value === "string" ? value : JSON.stringify(value)];
      return key === "seeds" ? [flag, value.join(",")] : value.flatMap((one) => [flag, String(one)]);
    });
