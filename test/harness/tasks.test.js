import { readFileSync } from "node:fs";
import sharp from "sharp";
import { expect, test } from "vitest";
import { readRecord } from "../../results/store/records.ts";
import { packageFile } from "../../sim/package-file.ts";
import { expectRefusal, linesOf, summaryOf, tableloop, tableloopWith } from "../support/cli.js";
import { newFile, newFolder } from "../support/files.js";

const EXAMPLE = readFileSync(packageFile("examples/task.yaml"), "utf8");

test("each mistake of a task file is printed on its own line", async () => {
  const file = newFile(
    "t.yaml",
    "id: t\ninstruction: Put it away.\nobjects: { a: { kind: cbue } }\ngoals: [{ put: b, on: table }]",
  );
  expectRefusal(
    await tableloop("tasks check", [file]),
    /^error: \S+:3: .*"cbue".*\nerror: \S+:4: .*"b".*\n$/,
  );
});

test("tasks check passes a sound task, and names the task, seed and cause of a fault with exit 1", async () => {
  expect((await tableloopWith({}, "tasks check --seeds 0", [packageFile("examples/task.yaml")])).code).toBe(
    0,
  );
  const { code, stdout } = await tableloop("tasks check --seeds 4 --task", [
    newFile("t.yaml", EXAMPLE.replace("kind: apple", "kind: apple, in: bowl")),
  ]);
  expect(stdout).toMatch(
    /fruit-and-cubes, seed 4: "put the apple in the blue bowl" is achieved at the start/,
  );
  expect(code).toBe(1);
});

test("a file with a BOM, CRLF, other letter case and names with spaces gives the same episodes", async () => {
  const messy = `\ufeff${EXAMPLE.replace("  cubes:", "  my red cubes:").replace("put: cubes", "put: my red cubes").replace("kind: cube, color: red", "kind: Cube, color: RED").replaceAll("\n", "\r\n")}`;
  const digestOf = async (content) =>
    (await summaryOf("--policy scripted --seeds 0 --task", [newFile("t.yaml", content)])).digest;
  expect(await digestOf(messy)).toBe(await digestOf(EXAMPLE));
});

test("tasks show draws the task", async () => {
  const [{ picture }] = (await tableloop("tasks show swap-plates --json --out", [newFolder()])).json;
  expect((await sharp(picture).stats()).entropy).toBeGreaterThan(4);
});

test("--instruction implicit gives the policy the implicit one", async () => {
  const { out } = await summaryOf(
    "--task four-napkins --instruction implicit --planner none --max-steps 1 --seeds 0 --policy",
    [packageFile("examples/policy.mjs")],
  );
  expect(readRecord(out, { task: "four-napkins", seed: 0 }).scene.instruction).toBe(
    "Throw the napkins away.",
  );
});

test("perturbed episodes run beside the plain ones, replay, and a disturbed subgoal is redone", async () => {
  const summary = await summaryOf(
    "--task cube-in-bowl --policy scripted --seeds 100 --perturb all --workers 1",
  );
  expect(summary.perturbations.map(({ episodes }) => episodes)).toEqual(Array(13).fill(1));
  expect(summary.perturbations[0]).toMatchObject({ name: "none", successes: 1 });
  const plain = await summaryOf("--task cube-in-bowl --policy scripted --seeds 100");
  expect(linesOf(summary.out).find(({ perturbation }) => perturbation === "none")).toEqual(
    linesOf(plain.out)[0],
  );
  const { events, success } = readRecord(summary.out, {
    task: "cube-in-bowl",
    seed: 100,
    perturbation: "disturbance",
  });
  expect([events.map(({ type }) => type), success]).toEqual([["disturbed", "undone"], true]);
  expect((await tableloop("replay --workers 1", [summary.out])).code).toBe(0);
});

test("the summary counts failures by cause", async () => {
  expect(
    (await summaryOf("--task cube-in-bowl --policy idle --seeds 0..1 --max-steps 70 --workers 1")).causes,
  ).toEqual({
    stalled: 2,
  });
});
