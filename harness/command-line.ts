// Commands that are printed to be pasted into a POSIX shell.
import { STARTED_BY_PYTHON } from "../sim/command-name.ts";
import { packageFile } from "../sim/package-file.ts";
import { FIELDS } from "./run/setup/option-table.ts";
import { flagName, type RunOptions } from "./run/setup/options.ts";

/** Within single quotes a shell expands nothing. zsh would expand a leading `=`. */
export const quoted = (word: string): string =>
  /^(?!=)[\w.,:/@=+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

const THIS_COPY = STARTED_BY_PYTHON
  ? [STARTED_BY_PYTHON, "-m", "tableloop"]
  : ["node", packageFile("dist/harness/cli/main.js")];

/**
 * Starts this copy of the program, from any folder. `tableloop` need not be on the PATH, and outside the
 * clone or project `npx tableloop` would ask the registry for a package of that name.
 */
export const commandLine = (words: string[]): string => [...THIS_COPY, ...words].map(quoted).join(" ");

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
