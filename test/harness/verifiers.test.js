import { expect, test } from "vitest";
import { exportDataset, run, score } from "../../dist/harness/index.js";
import { carriesOf } from "../../results/events.ts";
import { readRecord } from "../../results/store/records.ts";
import { newFolder } from "../support/files.js";

test("between two pours the scoop stays in the hand, so the rise moves on where the gripper cannot", async () => {
  const episode = { task: "scoop-into-two-bowls", seeds: "100", policy: "scripted", maxSteps: 650 };
  const rise = await run({ ...episode, switching: "rise", verifier: "oracle", out: newFolder() });
  const { steps, oracleParts } = readRecord(rise.out, { task: episode.task, seed: 100 });
  expect([rise.successes, oracleParts.includes("switching")]).toEqual([1, true]);
  const turn = steps.findIndex(({ directive }) => directive?.subgoal.destination === "green bowl");
  const [before, after] = [turn - 12, turn].map((step) => steps[step].robot);
  expect([before.grasping, after.grasping]).toEqual([true, true]);
  expect(after.hand.position[2] - before.hand.position[2]).toBeGreaterThan(0.035);

  const gripper = await run({ ...episode, maxSteps: steps.length, switching: "gripper", out: newFolder() });
  expect(gripper.successes).toBe(0);
});

test.each([{ switching: "gripper" }, { switching: "verifier", verifier: "oracle" }])(
  "under $switching, what has just been put down is not marked again for its twin's step",
  async (rule) => {
    const episode = { task: "two-cubes-on-tray", seed: 100 };
    const { out, successes } = await run({
      ...rule,
      task: episode.task,
      seeds: "100",
      policy: "scripted",
      out: newFolder(),
    });
    const carried = carriesOf(readRecord(out, episode)).map(({ object }) => object);
    expect([successes, carried.length, new Set(carried).size]).toEqual([1, 2, 2]);
  },
);

test("the shipped verifier switches from pictures and marks, among identical objects too", async () => {
  const task = ["two-cubes-on-tray", "sort-three", "egg-in-drawer"];
  const summary = await run({
    task,
    seeds: "100,101",
    policy: "scripted",
    switching: "verifier",
    verifier: "learned",
    out: newFolder(),
  });
  expect(summary.successes).toBeGreaterThanOrEqual(5);
  expect(readRecord(summary.out, { task: task[0], seed: 100 }).oracleParts).not.toContain("switching");

  const { out } = await exportDataset("subtask-states", [summary.out], {
    out: newFolder(),
    imageSize: 224,
    tags: "ladder",
  });
  const { rates } = await score("verification", out, { verifier: "learned", out: newFolder() });
  expect(Math.min(rates.truePositive.rate, rates.trueNegative.rate)).toBeGreaterThan(0.8);
});
