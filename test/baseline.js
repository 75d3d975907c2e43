// Makes test/baseline again, after a change to physics, labels or frames that is meant. Build first.
import { rmSync } from "node:fs";
import { replay, run } from "../dist/harness/index.js";
import { packageFile } from "../dist/sim/package-file.js";

/** Between them: a container, a round object, a stack, a drawer and a lid. */
const TASKS = ["sort-three", "stack-two", "egg-in-drawer", "open-box"];

const out = packageFile("test/baseline");
rmSync(out, { recursive: true, force: true });
const { picture } = await run({ task: TASKS, seeds: 0, policy: "scripted", out });
await replay(out, { saveFrames: true });
rmSync(picture);
