import { expect, test } from "vitest";
import { attempt } from "../../policies/oracle/attempt.ts";
import { shouldContinue } from "../../scenes/goals/ending.ts";
import { staged, taskOf } from "../support/scenes.js";
import { driver } from "../support/worlds.js";

const CUBE = [0.5, 0, 0.02];
const over = (metres) => [0.5, 0, CUBE[2] + metres];
const table = () =>
  staged({ objects: { cube: { kind: "cube" } }, goals: [{ lift: "cube" }] }, { cube: CUBE });

test("a cube held 8 cm up is 2 cm short, and one held 12 cm up counts after half a second", () => {
  const simulation = table();
  const seen = [];
  const hand = driver(simulation, () => {
    const { bodies, verdicts } = simulation.trueState;
    seen.push({ high: bodies[0].position[2] >= CUBE[2] + 0.1, ...verdicts[0] });
  });
  hand.lower(CUBE).grip(1).to(over(0.08)).wait(15);
  expect(seen.at(-1)).toMatchObject({ achieved: false, reason: "outside" });
  expect(seen.at(-1).margin).toBeCloseTo(-0.02, 2);
  hand.to(over(0.12)).wait(15);
  expect(seen.filter(({ high, achieved }) => high && !achieved)).toHaveLength(9);
  expect(simulation.succeeded).toBe(true);
  // The full hand does not keep the episode going past the usual 0.8 s.
  expect(shouldContinue(simulation, [], 17)).toBe(false);
  hand.grip(-1, 15);
  expect(simulation.succeeded).toBe(false);
});

test("a cube that lies high up, in no hand, is not lifted", () => {
  const simulation = table();
  simulation.scene.world.bodies[0].pose = { ...simulation.trueState.bodies[0], position: over(-0.2) };
  driver(simulation).wait(15);
  expect(simulation.trueState.verdicts).toMatchObject([{ achieved: false, reason: "not-brought" }]);
});

test("the scripted skill lifts a cube, and keeps hold of it", async () => {
  const simulation = table();
  await attempt(simulation, [{ ...simulation.scene.goals[0], goal: 0 }], 0);
  expect(simulation.succeeded).toBe(true);
  expect(simulation.trueState.robot.grasping).toBe(true);
});

const objects = { a: { kind: "cube" }, balls: { kind: "ball", count: 2 }, drawer: { kind: "drawer" } };

test.each([
  [[{ lift: "drawer" }], "any", /fixed to the table/],
  [[{ lift: "a", on: "table" }], "any", /takes only a name/],
  [[{ lift: "balls", count: 2 }], "any", /only one object/],
  [[{ lift: "a" }, { lift: "balls" }], "any", /still be in the hand/],
  [[{ put: "balls", in: "drawer", count: 1 }, { lift: "balls" }], "sequence", /out of turn/],
  [[{ lift: "a" }, { open: "drawer" }], "milestones", /still be in the hand/],
])("the goals %j are refused under the order %s", (goals, order, message) => {
  expect(() => taskOf({ objects, goals, order })).toThrow(message);
});

test.each([
  [[{ lift: "a" }, { open: "drawer" }], "any"],
  [[{ lift: "a" }, { put: "a", in: "drawer" }], "milestones"],
])("the goals %j can be met under the order %s", (goals, order) => {
  expect(taskOf({ objects, goals, order }).goals).toHaveLength(2);
});
