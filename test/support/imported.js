// Puts the made-up suite of imported-task.js in the cache folder, which global-setup.js keeps apart from the user's.
import { fileURLToPath } from "node:url";
import { storeTask } from "../../harness/libero/store-task.ts";
import { IMPORT_VERSION, liberoTask, writeIndex } from "../../scenes/libero/suites.ts";
import { exportedTask, TASK_NAMES } from "./imported-task.js";

export const SUITE = "libero_toy";
/** Its seeds are 0..2. */
export const ON_THE_MAT = `${SUITE}/put_the_block_on_the_mat`;
/** A policy module that solves that task by the hand's position alone, in about 110 steps. */
export const MAT_POLICY = fileURLToPath(new URL("mat-policy.js", import.meta.url));

/** It also loads MuJoCo in this thread. `change` may edit each exported task first. Returns the tasks. */
export async function importMadeUp(suite = SUITE, change = (task) => task, names = TASK_NAMES) {
  const tasks = [];
  for (const name of names)
    tasks.push({ name, entry: await storeTask(suite, name, change(exportedTask(name)), "") });
  writeIndex(suite, { version: IMPORT_VERSION, source: {}, tasks });
  return names.map((name) => liberoTask(`${suite}/${name}`));
}
