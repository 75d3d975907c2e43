import { expect, test } from "vitest";
import { localJob } from "../../harness/queue/admission.ts";
import { jobOf } from "../../harness/run/setup/job.ts";
import { checkOptions, runOptionsSchema } from "../../harness/run/setup/options.ts";
import { newFile } from "../support/files.js";

const [FILE, COPY] = ["a.mjs", "b.mjs"].map((name) => newFile(name, "export default () => {};"));
const admit = async (run, files) =>
  localJob({ job: await jobOf(checkOptions(runOptionsSchema, run)) }, files);

test.each([
  ["policy", { agent: FILE }, "agent"],
  ["planner", { agent: FILE }, "agent"],
  ["agent", { policy: FILE, planner: "none" }, "policy"],
])("a worker's --%s is refused if the run has no such part", (flag, run, part) =>
  expect(admit(run, { [flag]: COPY })).rejects.toThrow(
    `--${flag} names a worker's own copy of a file, but the run has no ${flag}. It has only: ${part}`,
  ),
);

test("a worker runs its own copy of an agent", async () =>
  expect((await admit({ agent: FILE }, { agent: COPY })).system.policy.path).toBe(COPY));
