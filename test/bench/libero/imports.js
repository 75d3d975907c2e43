import { importLibero } from "../../../dist/harness/libero/import.js";
import { liberoTask } from "../../../dist/scenes/libero/suites.js";
import { unlessBadInput } from "../../../dist/sim/errors.js";
import { Unprepared } from "../peers/unprepared.js";

/** Imports those of these tasks that the cache lacks. */
export async function importMissing(python, tasks) {
  const missing = tasks.filter(
    (task) =>
      !unlessBadInput(
        () => liberoTask(task),
        () => undefined,
      ),
  );
  if (missing.length === 0) return;
  const { failed } = await importLibero({ python, task: missing }, (done, total) =>
    console.error(`Imported ${done} of ${total} tasks`),
  );
  if (failed.length > 0)
    throw new Unprepared(failed.map(({ task, message }) => `${task}: ${message}`).join("\n"));
}
