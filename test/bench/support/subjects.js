// What the benchmarks need beyond a build: the Python package, and imported tasks.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadTasks } from "../../../dist/scenes/task/library.js";
import { InputError } from "../../../dist/sim/errors.js";
import { Unprepared } from "../peers/unprepared.js";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

/** The program, the arguments and the environment that run a script of this folder with this clone's Python package. */
export function pythonCommand(script, ...args) {
  const python = path("../../../.venv/bin/python");
  if (!existsSync(python)) throw new Unprepared("this needs the Python packages that .ci/run puts in .venv");
  return [
    python,
    [path(script), ...args],
    { env: { ...process.env, PYTHONPATH: path("../../../harness/python") } },
  ];
}

/** The ids of an imported suite's tasks. */
export async function importedTasks(suite) {
  try {
    return (await loadTasks(suite, [])).map(({ id }) => id);
  } catch (thrown) {
    throw thrown instanceof InputError ? new Unprepared(thrown.message) : thrown;
  }
}

/** The entries of a table, or the one that is named. */
export function chosenFrom(table, only) {
  if (only && !Object.hasOwn(table, only))
    throw new Unprepared(`unknown part "${only}". Choose from: ${Object.keys(table).join(", ")}`);
  return Object.entries(table).filter(([name]) => name === (only ?? name));
}
