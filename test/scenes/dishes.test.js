import { expect, test } from "vitest";
import { createAgent } from "../../policies/agent.ts";
import { attempt } from "../../policies/oracle/attempt.ts";
import { createOracles } from "../../policies/oracle/index.ts";
import { Orchestrator } from "../../policies/orchestrator.ts";
import { rollout } from "../../policies/rollout.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { aboutAxis, at, rotate, UP } from "../../sim/pose.ts";
import { box } from "../../sim/shapes.ts";
import { staged, started, taskOf } from "../support/scenes.js";
import { driver } from "../support/worlds.js";

const THERE = [0.5, -0.12, 0];

/** The first kind is to go in or on the second, which stands at `THERE`. */
const table = (kind, relation, other, change) =>
  staged(
    { objects: { it: { kind }, other: { kind: other } }, goals: [{ put: "it", [relation]: "other" }] },
    { it: [0.5, 0.2, 0], other: THERE, "other (moving part)": THERE },
    change,
  );

/** The verdict two seconds after the object has appeared at an offset from the other, pitched by an angle. */
function leftAt(simulation, [x, y, z], pitch = 0) {
  simulation.world.relocate(0, at([THERE[0] + x, THERE[1] + y, z], aboutAxis([0, 1, 0], pitch)));
  driver(simulation).wait(40);
  return { ...simulation.trueState.verdicts[0], supports: simulation.world.supports(0) };
}

test.each([
  ["bowl", "on", "plate", [0.99, 1]],
  ["pot", "on", "stove", [0.99, 1]],
  ["spoon", "in", "mug", [0, 0.8]],
])("scripted puts a %s %s a %s", async (kind, relation, other, [least, most]) => {
  const simulation = table(kind, relation, other);
  const { shifted } = await attempt(simulation, [{ ...simulation.scene.goals[0], goal: 0 }], 0);
  expect(simulation.succeeded).toBe(true);
  expect(shifted).toEqual([]);
  const level = Math.abs(rotate(simulation.trueState.bodies[0].orientation, UP)[2]);
  expect(level).toBeGreaterThanOrEqual(least);
  expect(level).toBeLessThanOrEqual(most + 1e-6);
});

test.each([
  ["a bowl that leans on a plate's rim", ["bowl", "on", "plate"], [0.115, 0, 0.02]],
  ["a pot that leans on a stove's edge", ["pot", "on", "stove"], [0, 0.13, 0.022]],
  ["a spoon that lies across a mug's rim", ["spoon", "in", "mug"], [0, 0, 0.081]],
  ["a spoon that leans on a mug from outside", ["spoon", "in", "mug"], [-0.063, 0, 0.064], 2.0],
])("%s does not count, though that bears it", (_, goal, offset, pitch) => {
  const verdict = leftAt(table(...goal), offset, pitch);
  expect(verdict.supports).toContain(1);
  expect(verdict).toMatchObject({ achieved: false, reason: "outside" });
});

test.each([
  [
    ["bowl", "on", "plate"],
    [0, 0, 0.007],
  ],
  [
    ["pot", "on", "stove"],
    [0, 0, 0.021],
  ],
  [["spoon", "in", "mug"], [0, 0, 0.08], 1.3],
])("%j is not met by an object that came there with no hand", (goal, offset, pitch) => {
  expect(leftAt(table(...goal), offset, pitch)).toMatchObject({ achieved: false, reason: "not-brought" });
});

test("a bowl that is held on the plate does not count until it is let go", () => {
  const simulation = table("bowl", "on", "plate");
  const hand = driver(simulation).pick([0.5, 0.122, 0.04]).lower([0.5, -0.198, 0.045]).wait(20);
  expect(simulation.trueState.verdicts[0]).toMatchObject({ achieved: false, reason: "grasped" });
  hand.grip(-1).to([0.5, -0.198, 0.2]).wait(15);
  expect(simulation.succeeded).toBe(true);
});

test("a long stick that stands in a mug is in it, though its middle is outside", () => {
  const simulation = table("spoon", "in", "mug", ({ world }) => {
    Object.assign(world.bodies[0], {
      solids: [box([0.22, 0.01, 0.01])],
      pose: at([0.5, 0.2, 0.005]),
      mass: 0.02,
    });
  });
  const { reason } = leftAt(simulation, [-0.043, 0, 0.095], 0.88);
  expect(THERE[0] - simulation.world.centreOfMass(0)[0]).toBeGreaterThan(0.04);
  expect(reason).toBe("not-brought");
});

test.each([
  ["takes a spoon out of the mug that it starts in", "spoon", "mug", "inner", 2],
  ["carries a bowl with a cube in it", "cube", "bowl", "outer", 1],
])("scripted %s", async (_, inner, outer, moved, bearer) => {
  const objects = { inner: { kind: inner, in: "outer" }, outer: { kind: outer }, tray: { kind: "tray" } };
  const simulation = started(placeScene(taskOf({ objects, goals: [{ put: moved, on: "tray" }] }), 0));
  expect(simulation.world.supports(0)).toEqual([1]);
  const oracles = createOracles(simulation);
  const { success } = await rollout(simulation, createAgent(oracles.policy, new Orchestrator(oracles)));
  expect(success).toBe(true);
  expect(simulation.world.supports(0)).toEqual([bearer]);
});

test("a task file that has a kind of its own called mug keeps it", () => {
  const kinds = { mug: { cylinder: [0.03, 0.08], mass: 0.1 } };
  const objects = { mug: { kind: "mug" }, cube: { kind: "cube" } };
  const goals = [{ put: "cube", on: "mug" }];
  expect(taskOf({ kinds, objects, goals }).goals).toMatchObject([{ relation: "on", destination: 0 }]);
  expect(() => taskOf({ objects, goals })).toThrow("has no flat top");
});
