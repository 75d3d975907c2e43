// Makes test/baseline and test/baseline-imported again, after a change to physics, labels or frames that is meant. Build first.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { replay, run } from "../dist/harness/index.js";
import { storeTask } from "../dist/harness/libero/store-task.js";
import { IMPORT_VERSION, writeIndex } from "../dist/scenes/libero/suites.js";
import { packageFile } from "../dist/sim/package-file.js";
import { exportedTask } from "./support/imported-task.js";

/** Between them: a container, a round object, a stack, a drawer and a lid. */
const TASKS = ["sort-three", "stack-two", "egg-in-drawer", "open-box"];
const [SUITE, MADE_UP_TASK] = ["libero_toy", "put_the_block_on_the_mat"];

async function record(folder, options) {
  const out = packageFile(folder);
  rmSync(out, { recursive: true, force: true });
  const { picture } = await run({ ...options, seeds: 0, out });
  await replay(out, { saveFrames: true });
  rmSync(picture);
}

await record("test/baseline", { task: TASKS, policy: "scripted" });

const cache = mkdtempSync(join(tmpdir(), "tableloop-"));
process.env.TABLELOOP_CACHE = cache;
const entry = await storeTask(SUITE, MADE_UP_TASK, exportedTask(MADE_UP_TASK), "");
writeIndex(SUITE, { version: IMPORT_VERSION, source: {}, tasks: [{ name: MADE_UP_TASK, entry }] });
await record("test/baseline-imported", { suite: SUITE, policy: "scripted" });
rmSync(cache, { recursive: true });
