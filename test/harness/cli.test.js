import fc from "fast-check";
import { expect, test } from "vitest";
import { formatSeeds, parseSeeds } from "../../results/seeds.ts";
import { expectRefusal, tableloop, tableloopWith } from "../support/cli.js";
import { newFile } from "../support/files.js";
import { linearModel } from "../support/models.js";

test.each([
  ["run --polcy idle", /unknown option '--polcy'/],
  ["run --queu=redis://user:secret@localhost", /^error: unknown option '--queu'\n$/],
  ["run --policy scriptd", /Did you mean "scripted"/],
  ["run --policy missing.onnx", /missing\.onnx: no such file/],
  ["run --suite smoek", /Did you mean "smoke"/],
  ["run --task cube-in-bwol", /Did you mean "cube-in-bowl"/],
  ["run --task missing.yaml", /missing\.yaml: no such file/],
  ["run --seeds 0-9", /as in 0\.\.9/],
  ["run --seeds 9..0", /Did you mean 0\.\.9/],
  ["run --seeds 0..99999999999", /over the limit/],
  ["run --workers 0", /--workers: expected at least 1, found 0/],
  ["run --workers many", /--workers: expected a number, found "many"/],
  ["run --device tpu", /--device: unknown device "tpu"/],
  ["run --policy idle --device gpu", /is for ONNX models/],
  ["replay nowhere", /nowhere: no such folder/],
  ["replay .", /not a run folder/],
  ["replay nowhere --video x.avi", /\.mp4, \.gif or \.webp/],
  ["run --perturb camra", /Did you mean "camera"/],
  ["run --perturb all --instruction implicit", /cannot go with/],
  ["walk", /unknown command/],
])("`%s` gets one clear message and exit 2", async (line, message) => {
  expectRefusal(await tableloop(line), message);
});

const SOLVED = {
  id: "x",
  instruction: "Put it away.",
  objects: { c: { kind: "cube" } },
  goals: [{ put: "c", on: "table" }],
};

test.each([
  [
    "task file",
    "--task",
    () => newFile("t.yaml", "id: x\nobjcts: {}"),
    /t\.yaml:2: .*Did you mean "objects"/,
  ],
  [
    "task that starts solved",
    "--task",
    () => newFile("t.json", JSON.stringify(SOLVED)),
    /achieved at the start/,
  ],
  [
    "config file",
    "--config",
    () => newFile("c.yaml", "seeds: 1\nsuit: smoke"),
    /c\.yaml:2: .*Did you mean "suite"/,
  ],
  [
    "model",
    "--policy",
    () => linearModel({ output: ["ee_pose", "float32", ["N", 7]] }),
    /should be float32 \[1, chunk, 8\].*but is float32 \[1, 7\]/,
  ],
  [
    "module that does not parse",
    "--policy",
    () => newFile("p.mjs", "export default {{"),
    /p\.mjs: cannot be loaded: .*\(p\.mjs:1\)/,
  ],
  [
    "module with no factory",
    "--policy",
    () => newFile("p.mjs", "export const act = 1"),
    /default export should be a function/,
  ],
  [
    "module that is its own act",
    "--policy",
    () => newFile("p.mjs", "export default () => [0, 0, 0, 0, 0, 0, 1]"),
    /default export should be a function that returns/,
  ],
  ["JUnit path", "--junit", () => `${newFile("plain", "")}/a/x.xml`, /--junit: \S+plain is a file/],
  ["output folder", "--out", () => newFile("file", ""), /is a file/],
])("a wrong %s gets one clear message and exit 2", async (_, flag, file, message) => {
  expectRefusal(await tableloop("run --workers 1", [flag, file()]), message);
});

test("tasks list counts subgoals, and tasks show spells them out", async () => {
  const listed = (await tableloopWith({}, "tasks list --json --suite smoke")).json;
  expect(listed).toContainEqual(
    expect.objectContaining({ id: "two-cubes-on-tray", family: "pick-and-place", goals: 2 }),
  );
  expect((await tableloop("tasks show egg-in-drawer")).stdout).toMatch(
    /milestones.*open the drawer.*put the egg in the drawer.*close the drawer/s,
  );
});

test("seeds are inclusive, and read back as they are written", () => {
  expect(parseSeeds("7, 1..3,2")).toEqual([1, 2, 3, 7]);
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(40), { minLength: 1 }), (seeds) => {
      seeds.sort((a, b) => a - b);
      expect(parseSeeds(formatSeeds(seeds))).toEqual(seeds);
    }),
    { seed: 6 },
  );
});
