import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compare, run } from "../../harness/index.ts";
import { hashTask } from "../../harness/run/setup/manifest.ts";
import { readRecord } from "../../results/store/records.ts";
import { readManifest } from "../../results/store/run-folder.ts";
import { exported, rowsOf } from "../support/datasets.js";
import { newFile, newFolder } from "../support/files.js";
import { builtIn } from "../support/scenes.js";

const EXPLICIT = "Put the apple in the bowl.";
const IMPLICIT = "Put away what can be eaten.";
const WITHOUT_IMPLICIT = `id: tidy
instruction: ${EXPLICIT}
objects: { apple: { kind: apple }, bowl: { kind: bowl } }
goals: [{ put: apple, in: bowl }]
`;
const addImplicit = (file) => writeFileSync(file, `${WITHOUT_IMPLICIT}implicit: ${IMPLICIT}\n`);

// As version 0.1.0 stored them, when neither task had an implicit instruction.
test.each([
  ["sort-three", "7e959f195d6981c94311ccfc1593d357341d5d29a466f3c39ac4e2fe2fe31145"],
  ["egg-in-drawer", "be133273cbe69c4a058858812983cb89cdf82fd95c0219d34da82b9d3e6fc94f"],
])("%s has the hash that it had without an implicit instruction", (id, hash) => {
  expect(hashTask(builtIn(id))).toBe(hash);
});

test("a run on explicit instructions resumes, compares and exports after its task gains an implicit one", async () => {
  const task = newFile("task.yaml", WITHOUT_IMPLICIT);
  const options = { task, policy: "scripted", seeds: 0, workers: 1 };
  const before = await run({ ...options, out: newFolder() });
  addImplicit(task);
  const after = await run({ ...options, out: newFolder() });

  expect(after.digest).toBe(before.digest);
  expect(readManifest(after.out).tasks).toEqual([
    { ...readManifest(before.out).tasks[0], implicit: IMPLICIT },
  ]);
  expect((await run({ ...options, out: before.out })).digest).toBe(before.digest);
  expect(await compare(before.out, after.out)).toMatchObject({
    differences: [],
    changedTasks: [],
    flipped: [],
  });

  const plansOf = async ({ out }) =>
    rowsOf((await exported("grounded-plans", [out], "--image-size 32")).out, "grounded_plans");
  const [older] = await plansOf(before);
  expect(older).toMatchObject({ instruction: EXPLICIT, implicit_instruction: null });
  expect(await plansOf(after)).toMatchObject([{ id: older.id, implicit_instruction: IMPLICIT }]);
});

test("a run on implicit instructions uses the explicit one of a task with none, and does not resume once it has one", async () => {
  const task = newFile("task.yaml", WITHOUT_IMPLICIT);
  const policy = newFile("still.mjs", "export default () => ({ act: () => [0, 0, 0, 0, 0, 0, 0] });");
  const options = {
    task,
    policy,
    planner: "none",
    instruction: "implicit",
    seeds: 0,
    maxSteps: 1,
    workers: 1,
  };
  const { out } = await run({ ...options, out: newFolder() });
  expect(readRecord(out, { task: "tidy", seed: 0 }).scene.instruction).toBe(EXPLICIT);
  addImplicit(task);
  await expect(run({ ...options, out })).rejects.toThrow(/other settings: task "tidy" was \w+, now \w+/);
});
