// The shipped planner and grounding as a run's defaults, and the exports that they learn from.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { packageFile } from "../../sim/package-file.ts";
import { expectRefusal, summaryOf, tableloop } from "../support/cli.js";
import { exported, rowsOf, solvedRun } from "../support/datasets.js";
import { newFile, newFolder } from "../support/files.js";

const script = (path, ...given) => spawn(process.execPath, [packageFile(`dist/${path}`), ...given]);

test("by default the instruction decides what is done, and not the task's goals", async () => {
  const task = (id, instruction) => ({
    id,
    instruction,
    objects: { apple: { kind: "apple" }, sponge: { kind: "sponge" }, tray: { kind: "tray" } },
    goals: [{ put: "apple", on: "tray" }],
  });
  const tasks = [
    task("told", "Serve the apple on the tray."),
    task("misled", "Serve the sponge on the tray."),
  ];
  const summary = await summaryOf("--seeds 100 --task", [newFile("tasks.json", JSON.stringify(tasks))]);
  expect(summary.oracleParts).toEqual([]);
  expect(Object.fromEntries(summary.tasks.map(({ id, successes }) => [id, successes]))).toEqual({
    told: 1,
    misled: 0,
  });
});

test("a run with the shipped parts repeats exactly, on any number of workers", async () => {
  const flags = "--task two-balls --task egg-in-drawer --seeds 100 --instruction implicit --workers";
  const [one, two] = [await summaryOf(flags, "1"), await summaryOf(flags, "2")];
  expect(two.digest).toBe(one.digest);
});

test.each([
  [
    "--task scoop-into-two-bowls",
    /the goal "pour", which "scoop-into-two-bowls" has, and .* Use --planner oracle,/,
  ],
  ["--task left-of-bowl --policy examples", /the relation "left_of"/],
  [
    "--task left-of-bowl --planner learned --grounding learned --switching verifier --verifier learned",
    /Use --planner oracle --grounding oracle --switching oracle,/,
  ],
  ["--suite all", /nor for \d+ more of these tasks/],
  ["--task cube-in-bowl --perturb scenery", /--perturb scenery/],
  [
    "--task press-button --grounding learned --planner oracle",
    /shipped grounding was .* Use --grounding oracle,/,
  ],
])("%s is refused before a folder is made", async (flags, message) => {
  const out = join(newFolder(), "run");
  const policy = flags.includes("examples") ? [packageFile("examples/policy.mjs")] : [];
  expectRefusal(await tableloop("run", flags.replace(" examples", ""), policy, "--out", [out]), message);
  expect(existsSync(out)).toBe(false);
});

test("the flag that the refusal names is enough", async () => {
  const summary = await summaryOf("--task left-of-bowl --seeds 100 --planner oracle");
  expect(summary).toMatchObject({ successes: 1, oracleParts: ["planner", "grounding", "switching"] });
});

test("the shipped planner is scored offline, and joint plans beat decoupled ones on identical objects", async () => {
  const { out } = await exported("grounded-plans", [(await solvedRun()).out]);
  const scored = async (planning) =>
    (await tableloop("score grounded-plans", [out], "--planner learned --json --planning", planning)).json;
  const [joint, decoupled] = [await scored("joint"), await scored("decoupled")];
  const explicit = ({ groups }) => groups.find(({ name }) => name === "explicit").rates.taskSuccess.rate;
  expect([joint.oracleParts, explicit(joint), explicit(decoupled)]).toEqual([[], 1, 0.75]);
});

test("an object's point in an export of objects has its colour, and a drawer's handle travels", async () => {
  const { out, rows: count } = await exported("objects", [(await solvedRun()).out]);
  const rows = await rowsOf(out, "objects");
  expect([count, rows.length, new Set(rows.map(({ id }) => id)).size]).toEqual([16, 16, 16]);
  const first = rows.find(({ scene, step }) => scene === "two-cubes-on-tray" && step === 0);
  const pixels = await sharp(first.image_main.bytes).raw().toBuffer();
  const cubes = first.objects.filter(({ kind }) => kind === "cube");
  expect(cubes.map(({ color }) => color)).toEqual(["blue", "blue", "blue"]);
  for (const { point } of cubes) {
    const [red, , blue] = pixels.subarray(3 * (448 * Math.floor(point[1]) + Math.floor(point[0])));
    expect(blue).toBeGreaterThan(2 * red);
  }
  const drawers = rows.flatMap(({ objects }) => objects.filter(({ kind }) => kind === "drawer"));
  expect(drawers.map(({ opening }) => Math.round(opening))).toEqual([0, 1, 1, 0]);
  const [, { handle_point: handle, handle_open_point: open }] = drawers;
  expect(Math.hypot(handle[0] - open[0], handle[1] - open[1])).toBeLessThan(8);
  expect((await exported("objects", [(await solvedRun()).out], "--frames 6")).rows).toBe(6);
});

test("the planner's examples come from exported plans, and each of their actions points at something", async () => {
  const tasks = newFile(
    "tasks.json",
    await text(script("policies/train/planning/tasks.js", "0", "6").stdout),
  );
  const { out: run } = await summaryOf("--policy scripted --seeds 0 --task", [tasks]);
  const { out } = await exported("grounded-plans", [run], "--image-size 32");
  const examples = script("harness/train/planner-examples.js", "Infinity", out);
  onTestFinished(() => examples.kill());
  let count = 0;
  for await (const line of createInterface(examples.stdout)) {
    const { words, choices, fitting } = JSON.parse(line);
    expect(choices.map(([verb]) => verb).join("")).toMatch(/^(12|3|4)+0$/);
    expect(choices.every(([, word], i) => word in words && fitting[i].includes(1))).toBe(true);
    if (++count === 300) break;
  }
  expect(count).toBe(300);
});
