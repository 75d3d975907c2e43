// Each cause, from a policy that is made to fail in that way.
import { expect, test } from "vitest";
import { causeOf } from "../../results/cause.ts";
import { eventsOf } from "../../results/events.ts";
import { staged } from "../support/scenes.js";
import { driver } from "../support/worlds.js";

const [A, B, C] = [
  [0.45, -0.2, 0.02],
  [0.55, -0.2, 0.02],
  [0.65, -0.2, 0.02],
];
const [LEFT, RIGHT, MIDDLE, ASIDE] = [
  [0.46, 0.06, 0.028],
  [0.54, 0.16, 0.028],
  [0.54, 0.04, 0.028],
  [0.35, 0.35, 0.022],
];
const CAN = [0.65, -0.05, 0.038];
const put = (name, more) => ({ put: name, on: "tray", ...more });

/** Plays a script, and returns the main cause, the events and the steps. */
function play(goals, script, { order, friction, can = CAN } = {}) {
  const objects = {
    a: { kind: "cube" },
    b: { kind: "cube" },
    c: { kind: "cube" },
    can: { kind: "can" },
    tray: { kind: "tray" },
  };
  const simulation = staged(
    { objects, goals, order },
    { a: A, b: B, c: C, can, tray: [0.5, 0.1, 0] },
    ({ world }) => {
      Object.assign(world.bodies[0], friction);
      world.table = { ...world.table, x: [-0.25, 0.7] };
    },
  );
  const steps = [simulation.trueState];
  script(
    driver(simulation, () => steps.push(simulation.trueState)),
    simulation,
  );
  const episode = { scene: simulation.scene, controlHz: 20, steps, success: simulation.succeeded };
  return { cause: causeOf(episode), types: eventsOf(episode).map(({ type }) => type), steps };
}

test("a clean success has no event and no cause", () => {
  expect(play([put("a")], (hand) => hand.pick(A).place(LEFT))).toMatchObject({ cause: undefined, types: [] });
});

test("wrong object, dated at the grasp", () => {
  const { cause, steps } = play([put("a")], (hand) => hand.pick(B).place(LEFT));
  expect(cause).toEqual({
    type: "wrong-object",
    object: 1,
    step: steps.findIndex(({ robot }) => robot.grasping),
  });
});

test.each([
  ["missed-grasp", [put("a")], (hand) => hand.pick([0.38, -0.2, 0.02]).place(LEFT)],
  ["dropped", [put("a")], (hand) => hand.pick(A).wait(20), { friction: { mass: 6, friction: 0 } }],
  ["wrong-destination", [put("a")], (hand) => hand.pick(A).place(ASIDE).wait(80)],
  [
    "knocked-over",
    [put("can")],
    (hand) => hand.lower([0.44, 0.346, 0.075]).to([0.38, 0.346, 0.075], 0.02).wait(20),
    { can: [0.4, 0.3, 0.038] },
  ],
  ["off-table", [put("c")], (hand) => hand.pick(C).place([0.74, -0.2, 0.03]).wait(20)],
  [
    "undone",
    [put("a"), put("b")],
    (hand) => hand.pick(A).place(LEFT).pick(LEFT).place(ASIDE).pick(B).place(RIGHT),
  ],
  [
    "order-broken",
    [put("a"), put("b")],
    (hand) => hand.pick(B).place(RIGHT).pick(A).place(LEFT),
    { order: "sequence" },
  ],
  ["excluded-placed", [put("a", { except: "b" })], (hand) => hand.pick(B).place(RIGHT).pick(A).place(LEFT)],
  ["stalled", [put("a")], (hand) => hand.pick(A).wait(80)],
  ["out-of-time", [put("a"), put("b")], (hand) => hand.pick(A).place(LEFT).pick(B)],
])("%s", (type, goals, script, options) => {
  expect(play(goals, script, options).cause.type).toBe(type);
});

test("one too many", () => {
  const task = {
    objects: { c: { kind: "cube", count: 3 }, tray: { kind: "tray" } },
    goals: [put("c", { count: 2 })],
  };
  const simulation = staged(task, { "c 1": LEFT, "c 2": RIGHT, "c 3": A, tray: [0.5, 0.1, 0] });
  const steps = [simulation.trueState];
  driver(simulation, () => steps.push(simulation.trueState))
    .pick(A)
    .place(MIDDLE);
  expect(causeOf({ scene: simulation.scene, controlHz: 20, steps, success: simulation.succeeded }).type).toBe(
    "too-many",
  );
});

test("a mishap that the policy got past is an event, not the cause", () => {
  const { cause, types } = play([put("a")], (hand) =>
    hand.pick([0.38, -0.2, 0.02]).grip(-1).pick(A).place(ASIDE).wait(20),
  );
  expect([types[0], cause.type]).toEqual(["missed-grasp", "wrong-destination"]);
});

test("a pinch of what already lies in its place, out of turn, is no wrong destination", () => {
  const { types, steps } = play(
    [put("b"), put("a")],
    (hand, simulation) => {
      hand.pick(A).place(LEFT).lower(LEFT);
      while (!simulation.world.state.robot.grasping) hand.grip(1, 1);
      hand.grip(-1).wait(30);
    },
    { order: "sequence" },
  );
  expect(steps.filter(({ robot }, i) => robot.grasping && !steps[i - 1].robot.grasping)).toHaveLength(2);
  expect(types).not.toContain("wrong-destination");
});

test("touching an excluded object is only recorded", () => {
  const { cause, types } = play([put("a", { except: "b" })], (hand) =>
    hand.pick(B).place(B).pick(A).place(LEFT),
  );
  expect([cause, types]).toEqual([undefined, ["excluded-touched", "wrong-object"]]);
});
