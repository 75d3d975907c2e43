// A perturbation that left a lab's cameras or a task's controls alone would pass for robustness.
import { expect, test } from "vitest";
import { tiltOf } from "../../scenes/lying.ts";
import { putBack } from "../../scenes/perturbations/disturbance.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { inWorkArea } from "../../scenes/placement/workspace.ts";
import { length, subtract } from "../../sim/pose.ts";
import { builtIn, started, taskOf } from "../support/scenes.js";

test("camera moves every fixed camera by 5 cm, and the main one as it would without the others", () => {
  const task = { objects: { cube: { kind: "cube" } }, goals: [{ lift: "cube" }] };
  const cameras = {
    above: { at: [0.5, 0, 1], look_at: [0.5, 0, 0], up: [1, 0, 0] },
    elbow: { link: 4, at: [0, 0, 0.1], look_at: [0.3, 0, 0] },
  };
  const camerasOf = (fields, name) => placeScene(taskOf({ ...task, ...fields }), 0, name).world.cameras;
  const [before, after] = ["none", "camera"].map((name) => camerasOf({ setup: { cameras } }, name));
  expect(length(subtract(after.above.pose.position, cameras.above.at))).toBeCloseTo(0.05, 6);
  expect([after.elbow, after.wrist]).toEqual([before.elbow, before.wrist]);
  expect(after.main).toEqual(camerasOf({}, "camera").main);
});

test.each(["press-button", "stove-off"])("positions moves the control of %s out of the usual area", (id) => {
  const { world, objects, goals } = placeScene(builtIn(id), 0, "positions");
  const { pose } = world.bodies[objects[goals[0].objects[0]].body];
  expect(inWorkArea(world.robot, pose.position)).toBe(false);
});

test("disturbance sets down upright what was to be stood up", () => {
  const { world, scene } = started(placeScene(builtIn("stand-then-serve"), 0));
  putBack(world, scene, 0);
  expect(tiltOf(world.state.bodies[0])).toBeCloseTo(0);
});
