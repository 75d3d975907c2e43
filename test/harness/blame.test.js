// A system of four parts that are no oracles, with a fault planted in one at a time.
import { appendFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../../sim/package-file.ts";
import { expectRefusal, summaryOf, tableloop, tableloopWith } from "../support/cli.js";
import { newFile, newFolder } from "../support/files.js";
import { REUSABLE } from "../support/warm/reusable.js";

const TASK = `
id: two-cubes
instruction: Put the red cube and the green cube on the plate.
objects:
  red: { kind: cube, color: red }
  green: { kind: cube, color: green }
  plate: { kind: plate, color: blue }
goals: [{ put: red, on: plate }, { put: green, on: plate }]`;

const planner = (colors) =>
  newFile(
    "planner.mjs",
    `${REUSABLE}export default () => ({ plan: () => ${JSON.stringify(colors)}.map((color) =>
      ({ verb: "put", object: color + " cube", destination: "plate", sentence: "put the " + color + " cube on the plate" })) })`,
  );

/** Finds objects by their colours in the first picture, and boxes a spot that is `miss` pixels from the plate's middle. */
const grounding = (miss) =>
  newFile(
    "grounding.mjs",
    `${REUSABLE}function middleOf({ data }, channel) {
      const found = [];
      for (let i = 0; i < data.length; i += 3)
        if ([1, 2].every((other) => data[i + channel] > 1.7 * data[i + ((channel + other) % 3)])) found.push(i / 3);
      return [(i) => i % 224, (i) => Math.floor(i / 224)].map((axis) => 0.5 + found.reduce((sum, i) => sum + axis(i), 0) / found.length);
    }
    export default () => {
      let first;
      return { async ground({ observation, plan, index }) {
        first ??= await observation.image("main");
        const green = plan[index].object.startsWith("green");
        const [middle, y] = middleOf(first, 2);
        const x = middle + (middle < 112 ? 1 : -1) * ${miss} + (green ? 9 : -9);
        return { point: middleOf(first, Number(green)), box: [x - 6, y - 6, x + 6, y + 6] };
      } };
    }`,
  );

const SOUND = {
  planner: () => ["--planner", planner(["red", "green"])],
  grounding: () => ["--grounding", grounding(0)],
  switching: () => "--switching gripper",
  policy: () => "--policy learned",
};
const FAULTY = {
  planner: () => ["--planner", planner(["red"])],
  grounding: () => ["--grounding", grounding(60)],
  switching: () => "--switching clock --clock-steps 10",
  policy: () => "--policy random",
};

// Other test files fill the other cores.
const ONE_WORKER = "--workers 1";

async function blamed(steps, ...faulty) {
  const parts = Object.keys(SOUND).map((part) => (faulty.includes(part) ? FAULTY : SOUND)[part]());
  const { out } = await summaryOf(
    ["--task", newFile("task.yaml", TASK)],
    `--seeds 0..7 --max-steps ${steps}`,
    ONE_WORKER,
    ...parts,
  );
  const { code, json, stderr } = await tableloop("blame --json", ONE_WORKER, [out]);
  expect(code, stderr).toBe(0);
  return json;
}

test.each(Object.keys(FAULTY))("blame names a fault in the %s", async (part) => {
  const { bottleneck, swaps } = await blamed(170, part);
  expect(bottleneck).toBe(part);
  expect(swaps.map(({ paired }) => paired.pairs)).toEqual([8, 8, 8, 8]);
  expect(swaps.filter(({ paired }) => paired.interval[0] > 0).map((swap) => swap.part)).toEqual([part]);
});

test("blame names no part when nothing is planted", async () => {
  const { bottleneck, run } = await blamed(170);
  expect(run.successes).toBeGreaterThanOrEqual(6);
  expect(bottleneck).toBeNull();
});

test("blame names no part for failures that are the step limit's", async () => {
  expect(await blamed(20)).toMatchObject({ run: { successes: 0 }, bottleneck: null });
});

test("two faults that hide each other show when all parts are swapped", async () => {
  const { out } = await summaryOf(
    ["--task", newFile("task.yaml", TASK)],
    "--seeds 0..5 --max-steps 170 --policy idle --grounding oracle --switching oracle",
    ONE_WORKER,
    FAULTY.planner(),
  );
  const { stdout } = await tableloop("blame", ONE_WORKER, [out]);
  expect(stdout).toMatch(/^all +6\/6 .* \+100\.0 /m);
  expect(stdout).toContain("grounding is not swapped: it is an oracle already");
  expect(stdout).toContain("no swap alone gains beyond chance, but all together do");
});

test("a swap that cannot apply says why", async () => {
  const short = [
    "--task cube-in-bowl --seeds 0 --max-steps 1 --policy",
    [packageFile("examples/policy.mjs")],
  ];
  const skipped = async (more, start = tableloop) =>
    (await start("blame --json", [(await summaryOf(...short, ...more)).out])).json.swaps.flatMap(
      ({ part, run, note }) => (run ? [] : `${part}: ${note}`),
    );
  expect(await skipped(["--planner none"], (...parts) => tableloopWith({}, ...parts))).toEqual(
    ["grounding", "switching"].map((part) => `${part}: the run has no planner, and so no subgoals`),
  );
  expect(await skipped(["--prompt blank"])).toContain("grounding: the policy is shown no marks");
  expect((await skipped(["--grounding joint", SOUND.planner()]))[0]).toMatch(/^planner: joint grounding/);
});

test("blame refuses a folder that is no run, and a run whose files have changed since", async () => {
  expectRefusal(await tableloop("blame", [newFolder()]), /is not a run folder/);
  const [, file] = SOUND.planner();
  const { out } = await summaryOf("--task cube-in-bowl --seeds 0 --max-steps 1 --policy idle", [
    "--planner",
    file,
  ]);
  appendFileSync(file, "\n");
  expectRefusal(await tableloop("blame", [out]), /more than one part would differ.*planner file was/);
});
