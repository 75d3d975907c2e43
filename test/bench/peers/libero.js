// LIBERO's own tasks, there and here. ../libero/speed.js times them.
import { importMissing } from "../libero/imports.js";
import { Ours } from "../libero/ours.js";
import { Reference } from "../libero/reference.js";
import { TIMED_TASKS, timeRounds } from "../libero/speed.js";

/** The tasks are imported into `cache`, and the user's own is left alone. */
export async function timeLibero(python, cache) {
  process.env.TABLELOOP_CACHE = cache;
  const [reference, ours] = [new Reference(python), new Ours()];
  try {
    await importMissing(python, TIMED_TASKS);
    const { versions } = await reference.call("install", { suites: [] });
    return { versions, rounds: await timeRounds(reference, ours) };
  } finally {
    ours.close();
    await reference.close();
  }
}
