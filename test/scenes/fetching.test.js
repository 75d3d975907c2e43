import { expect, test } from "vitest";
import { placeScene } from "../../scenes/placement/place.ts";
import { taskOf } from "../support/scenes.js";
import { solves } from "../support/solves.js";

// With its hand pointing down, the WidowX gets to 0.50 m at the table, and to less above it.
const onWidowX = (objects, goal) => taskOf({ setup: { robot: "widowx" }, objects, goals: [goal] });

test.each([
  [{ stand: "far" }, { kind: "bottle", at: [0.5, 0.1], yaw: 90, lying: true }],
  [
    { put: "far", in: "bowl" },
    { kind: "cube", at: [0.5, 0.1] },
  ],
])("%j is solved for an object that only a leaning hand gets to", async (goal, far) => {
  const scene = placeScene(onWidowX({ far, bowl: { kind: "bowl" } }, goal), 0);
  const [x, y] = scene.world.bodies[0].pose.position;
  expect(Math.hypot(x - 0.5, y - 0.1)).toBeLessThan(0.002);
  expect(await solves(scene)).toBe(true);
});

test.each([
  ["is further still", [0.56, 0], { put: "far", next_to: "near" }],
  ["is to be pushed", [0.5, 0], { push: "far", next_to: "near" }],
  ["is a destination", [0.5, 0], { put: "near", on: "far" }],
])("an object past the reach that %s is refused", (_, at, goal) => {
  const task = onWidowX({ far: { kind: "cube", at }, near: { kind: "cube", at: [0.25, 0.15] } }, goal);
  expect(() => placeScene(task, 0)).toThrow('"far" is out of reach, which for the widowx is 0.17 to 0.43 m');
});
