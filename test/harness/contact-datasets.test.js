// Datasets from runs of the goals that have no carry.
import { join } from "node:path";
import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import { beforeAll, expect, test } from "vitest";
import { marksOf } from "../../harness/benchmarks/datasets/marks.ts";
import { exportDataset } from "../../harness/benchmarks/export/export.ts";
import { centreOf } from "../../policies/prompt.ts";
import { readRecord } from "../../results/store/records.ts";
import { referenceCamera } from "../../scenes/placement/workspace.ts";
import { project } from "../../sim/camera.ts";
import { summaryOf } from "../support/cli.js";
import { newFile, newFolder } from "../support/files.js";

const mat = (color, at) => ({ kind: "mat", color, at });
const TASKS = [
  {
    id: "two-legs",
    instruction: "Push the cube onto the white mat, and then onto the black one.",
    objects: {
      cube: { kind: "cube", at: [0.5, -0.24] },
      white: mat("white", [0.5, -0.09]),
      black: mat("black", [0.5, 0.11]),
    },
    goals: [
      { push: "cube", on: "white" },
      { push: "cube", on: "black" },
    ],
    order: "milestones",
  },
  {
    id: "two-buttons",
    instruction: "Press two of the buttons.",
    objects: { buttons: { kind: "button", count: 3 } },
    goals: [{ press: "buttons", count: 2 }],
  },
  {
    id: "two-stoves",
    instruction: "Turn on both stoves.",
    objects: { stoves: { kind: "stove", count: 2 } },
    goals: [{ turn_on: "stoves" }],
  },
];

let out;
beforeAll(async () => {
  const file = newFile("tasks.json", JSON.stringify(TASKS));
  const summary = await summaryOf("--policy scripted --seeds 0 --workers 1 --task", [file]);
  expect(summary.successes).toBe(TASKS.length);
  out = summary.out;
});

const recordOf = (task) => readRecord(out, { task, seed: 0 });
const achievedAt = ({ steps }, goal) => steps.findIndex(({ verdicts }) => verdicts[goal].achieved);
const apart = ([x, y], [u, v]) => Math.hypot(x - u, y - v);

test("a push's point is where its own leg began, and its box is on its own mat", () => {
  const record = recordOf("two-legs");
  const pixelOf = (x, y) => project(referenceCamera(record.scene.world), [x, y, 0.01]);
  const places = { start: pixelOf(0.5, -0.24), white: pixelOf(0.5, -0.09), black: pixelOf(0.5, 0.11) };
  const nearest = (pixel) =>
    Object.keys(places).sort((a, b) => apart(places[a], pixel) - apart(places[b], pixel))[0];
  const marked = (step, goal) => {
    const { point, box } = marksOf(record, step, goal);
    return [nearest(point), nearest(centreOf(box))];
  };
  const last = record.steps.length - 1;
  expect([marked(0, 0), marked(last, 0), marked(0, 1), marked(last, 1)]).toEqual([
    ["start", "white"],
    ["start", "white"],
    ["start", "black"],
    ["white", "black"],
  ]);
});

test.each(["two-buttons", "two-stoves"])("each subgoal of %s marks the object that met it", (task) => {
  const record = recordOf(task);
  for (const goal of [0, 1]) {
    const step = achievedAt(record, goal);
    const touching = record.steps.slice(0, step + 1).findLast(({ contacts }) => contacts.flat().length > 0);
    const hand = project(referenceCamera(record.scene.world), touching.robot.hand.position);
    for (const at of [0, step]) expect(apart(marksOf(record, at, goal).point, hand)).toBeLessThan(8);
  }
});

test("a LeRobot export has each frame's subgoal and states", async () => {
  const options = { out: newFolder(), workers: 1, imageSize: "8x8", lossless: true, promptImage: true };
  const dataset = await exportDataset("lerobot", out, options);
  const file = await asyncBufferFromFile(join(dataset.out, "data/chunk-000/file-000.parquet"));
  const frames = await parquetReadObjects({ file, columns: ["subgoal", "subgoal_states"] });
  const seen = new Set(frames.map(({ subgoal, subgoal_states: states }) => `${subgoal}: ${states.join("")}`));
  expect([...seen]).toEqual(
    expect.arrayContaining([
      "push the cube onto the white mat: 00",
      "push the cube onto the black mat: 10",
      "press a button: 00",
      "press a button: 10",
      "press a button: 11",
      "turn on a stove: 10",
    ]),
  );
});
