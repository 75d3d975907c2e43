import { expect, test } from "vitest";
import { blame, run } from "../../harness/index.ts";
import { jobOf } from "../../harness/run/setup/job.ts";
import { checkTrainedFor } from "../../harness/run/setup/trained-for.ts";
import { oracleParts } from "../../policies/system/spec.ts";
import { selectTasks } from "../../scenes/task/library.ts";
import { fakePolicyServer } from "../support/fakes.js";
import { newFile, newFolder } from "../support/files.js";
import { linearModel } from "../support/models.js";

const STILL = [0, 0, 0, 0, 0, 0, 0];
const ORACLES = ["planner", "grounding", "switching"];
const SERVER = "openpi://localhost:1";
const moduleWith = (line) => newFile("p.mjs", `${line}; export default () => ({ act: () => [${STILL}] });`);

const task = newFile(
  "task.yaml",
  `id: tidy
instruction: Fruit goes in the bowl.
implicit: Put away what can be eaten.
objects: { apple: { kind: apple }, bowl: { kind: bowl } }
goals: [{ put: apple, in: bowl }]
`,
);
const QUICK = { task, seeds: 0, maxSteps: 2, workers: 1 };

test.each([
  ["the shipped policy", {}, []],
  ["the shipped policy with the oracle planner named", { planner: "oracle" }, ORACLES],
  ["the shipped policy with one other oracle named", { grounding: "oracle" }, ["grounding"]],
  [
    "the shipped policy with a model's plan",
    { planner: "vlm", model: "m", baseUrl: "http://localhost:1" },
    [],
  ],
  ["the shipped policy with a blank prompt", { prompt: "blank" }, []],
  ["idle", { policy: "idle" }, []],
  ["scripted", { policy: "scripted" }, [...ORACLES, "policy"]],
  ["scripted with the shipped planner named", { policy: "scripted", planner: "learned" }, ["policy"]],
  ["a module", { policy: moduleWith("") }, []],
  ["a module that exports marks = false", { policy: moduleWith("export const marks = false") }, []],
  [
    "a model with the prompt image",
    { policy: linearModel({ inputs: [["prompt", "uint8", ["N", 8, 8, 3]]] }) },
    [],
  ],
  ["a model without it", { policy: linearModel({}) }, []],
  ["a preset with the prompt image", { policy: SERVER, preset: "tableloop" }, []],
  ["a preset without it", { policy: SERVER, preset: "libero" }, []],
  ["that preset with a planner named", { policy: SERVER, preset: "libero", planner: "oracle" }, ["planner"]],
  [
    "that preset with a model's plan",
    { policy: SERVER, preset: "libero", planner: "vlm", model: "m", baseUrl: "http://localhost:1" },
    [],
  ],
])("under %s, the parts that read true state by default are as documented", async (_, options, parts) => {
  expect(oracleParts((await jobOf(options)).system)).toEqual(parts);
});

test.each([
  [{}, "Fruit goes in the bowl."],
  [{ instruction: "implicit" }, "Put away what can be eaten."],
  [{ planner: "oracle" }, "put the apple in the bowl"],
])("with %j, a server that takes no marks is sent: %s", async (options, sentence) => {
  const sent = new Set();
  const { policy } = await fakePolicyServer(({ prompt }) => sent.add(prompt) && [STILL]);
  await run({ ...QUICK, policy, preset: "libero", ...options, out: newFolder() });
  expect([...sent]).toEqual([sentence]);
});

test.each([
  { planner: "oracle" },
  { policy: "scripted", planner: "none" },
  { policy: linearModel({}) },
  { policy: SERVER, preset: "libero", planner: "oracle" },
])("implicit instructions are refused where nothing reads them: %j", async (options) => {
  await expect(run({ ...QUICK, ...options, instruction: "implicit", out: newFolder() })).rejects.toThrow(
    /no part of this system reads the instruction/,
  );
});

test("blame can put the oracle in the place of the planner that read an implicit instruction", async () => {
  const step = { verb: "put", object: "apple", destination: "bowl", sentence: "put the apple in the bowl" };
  const planner = newFile("planner.mjs", `export default () => ({ plan: () => [${JSON.stringify(step)}] });`);
  const { out } = await run({
    ...QUICK,
    policy: "scripted",
    planner,
    instruction: "implicit",
    out: newFolder(),
  });
  const { swaps } = await blame(out, { workers: 1 });
  expect(swaps.find(({ part }) => part === "planner").paired.pairs).toBe(1);
});

test.each([
  [{ instruction: "把苹果放进碗里。" }, /does not seem to be in English/],
  [{ instruction: "Lege die Frucht in die Schale." }, /does not seem to be in English/],
  [
    { objects: { apple: { kind: "apple" }, bowl: { kind: "bowl", at: [0.45, -0.45] } } },
    /bowl that is partly outside/,
  ],
])("the shipped planner refuses a task with %j", async (fields, message) => {
  const objects = { apple: { kind: "apple" }, bowl: { kind: "bowl" } };
  const written = {
    id: "t",
    instruction: "Put it away.",
    objects,
    goals: [{ put: "apple", in: "bowl" }],
    ...fields,
  };
  const options = { ...QUICK, task: newFile("task.json", JSON.stringify(written)), out: newFolder() };
  await expect(run(options)).rejects.toThrow(message);
});

test("the shipped planner takes each task of core, by either instruction", async () => {
  const { system } = await jobOf({});
  const tasks = selectTasks("core", []).flatMap((each) => [each, { ...each, instruction: each.implicit }]);
  expect(tasks).toHaveLength(128);
  expect(() => checkTrainedFor(system, tasks, ["none"], {})).not.toThrow();
});
