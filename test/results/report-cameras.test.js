import { expect, test } from "vitest";
import { report, run } from "../../harness/index.ts";
import { newFile, newFolder } from "../support/files.js";
import { open } from "../support/report.js";

const TASK = `
id: watched
instruction: Put the cube in the bowl.
objects: { cube: { kind: cube }, bowl: { kind: bowl } }
goals: [{ put: cube, in: bowl }]
setup:
  cameras:
    side: { at: [0.5, -0.7, 0.4], look_at: [0.5, 0, 0], fov: 58 }
`;

test("the replay offers a task's own camera, and an address can choose it", async (context) => {
  const task = newFile("task.yaml", TASK);
  const { out } = await run({
    task,
    policy: "scripted",
    seeds: 0,
    maxSteps: 1,
    workers: 1,
    out: newFolder(),
  });
  const page = await open(context, await report(out), "episode?name=watched_0&camera=side");
  const cameras = page.getByRole("group", { name: "Camera" });
  expect(await cameras.getByRole("button", { pressed: true }).textContent()).toBe("side");
  expect(await cameras.getByRole("button").allTextContents()).toEqual(["free", "main", "wrist", "side"]);
});
