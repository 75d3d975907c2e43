import { readdirSync } from "node:fs";
import { join } from "node:path";
import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import { expect } from "vitest";
import { tableloop } from "./cli.js";
import { newFolder } from "./files.js";
import { sharedRun } from "./shared-runs.js";

/** One solved episode each of four tasks, which have identical objects, an order, and a drawer. */
export const solvedRun = () =>
  sharedRun(
    "--task sort-three --task two-cubes-on-tray --task fruit-in-order --task egg-in-drawer --policy scripted --seeds 0 --workers 1",
  );

/** Exports into a new folder unless `parts` name one, expects exit 0, and returns the result. */
export async function exported(kind, runs, ...parts) {
  const { code, stdout, stderr } = await tableloop(
    "export",
    kind,
    runs,
    "--json --workers 1 --out",
    [newFolder()],
    ...parts,
  );
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** Every column of every row, read without the product's own reader. */
export async function rowsOf(folder, config = "subtask_states", split = "") {
  const names = readdirSync(join(folder, config)).filter(
    (name) => name.startsWith(split) && name.endsWith(".parquet"),
  );
  const files = names.map(async (name) =>
    parquetReadObjects({ file: await asyncBufferFromFile(join(folder, config, name)), utf8: false }),
  );
  return (await Promise.all(files)).flat();
}

export const jsonLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");
