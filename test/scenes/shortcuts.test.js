import { expect, test } from "vitest";
import { placeScene } from "../../scenes/placement/place.ts";
import { at } from "../../sim/pose.ts";
import { staged, started, taskOf } from "../support/scenes.js";
import { driver } from "../support/worlds.js";

const outcome = ({ trueState }) =>
  trueState.verdicts.map(({ achieved, reason }) => (achieved ? "achieved" : reason));
const cubes = (...names) => Object.fromEntries(names.map((name) => [name, { kind: "cube" }]));

const [IT, MARK] = [
  [0.45, 0, 0.02],
  [0.45, 0.2, 0.02],
];
const [LEFT_OF_IT, RIGHT_OF_MARK] = [
  [0.45, -0.1, 0.021],
  [0.45, 0.3, 0.021],
];
const beside = () =>
  staged({ objects: cubes("it", "mark"), goals: [{ put: "it", right_of: "mark" }] }, { it: IT, mark: MARK });

test("bringing the landmark to the object is no move of the object, until that is picked up and set down", () => {
  const simulation = beside();
  // Having handled the object earlier does not help.
  const hand = driver(simulation).pick(IT).place(IT).pick(MARK).place(LEFT_OF_IT);
  expect(outcome(simulation)).toEqual(["not-brought"]);
  hand.lower(IT).grip(1).grip(-1).to([0.45, 0, 0.1]).wait(6);
  expect(outcome(simulation)).toEqual(["not-brought"]);
  hand.pick(IT).place(IT);
  expect(outcome(simulation)).toEqual(["achieved"]);
});

test("an object counts beside a landmark that is nudged afterwards", () => {
  const simulation = beside();
  const hand = driver(simulation).pick(IT).place(RIGHT_OF_MARK);
  simulation.world.relocate(1, at([0.45, 0.17, 0.02]));
  hand.wait(8);
  expect(outcome(simulation)).toEqual(["achieved"]);
});

test("an object counts though its destination is shoved while it is being set down", () => {
  const simulation = beside();
  const hand = driver(simulation).pick(IT).lower([0.45, 0.3, 0.023]);
  simulation.world.relocate(1, at([0.45, 0.17, 0.02]));
  hand.wait(1).grip(-1).wait(5);
  expect(outcome(simulation)).toEqual(["achieved"]);
});

test("a push moves an object as well as a carry does", () => {
  const simulation = staged(
    { objects: cubes("it", "mark"), goals: [{ put: "it", next_to: "mark" }] },
    { it: IT, mark: [0.62, 0, 0.02] },
  );
  driver(simulation).grip(1).lower([0.4, 0, 0.02]).to([0.5, 0, 0.02], 0.005).to([0.48, 0, 0.1]).wait(8);
  expect(outcome(simulation)).toEqual(["achieved"]);
});

test.each([
  [["top"], ["not-brought"]],
  [
    ["top", "base"],
    ["achieved", "achieved"],
  ],
])("a cube that rides to the tray on another counts only if both were to go there: %j", (asked, expected) => {
  const simulation = staged(
    {
      objects: { top: { kind: "cube" }, base: { kind: "can" }, tray: { kind: "tray" } },
      goals: asked.map((put) => ({ put, on: "tray" })),
    },
    { base: IT, top: [0.45, 0, 0.045], tray: [0.45, 0.2, 0] },
    ({ world: { bodies } }) => {
      // A small load on a cube, so that the fingers pass it.
      bodies[1].solids = bodies[0].solids;
      bodies[0].solids = [{ shape: { type: "box", size: [0.02, 0.02, 0.01] }, pose: at([0, 0, 0]) }];
    },
  );
  driver(simulation)
    .lower(IT)
    .grip(1)
    .to([0.45, 0, 0.1], 0.005)
    .to([0.45, 0.2, 0.1], 0.005)
    .to([0.45, 0.2, 0.027], 0.005)
    .grip(-1)
    .wait(8);
  expect(outcome(simulation)).toEqual(expected);
});

test("a ball that still rolls and hops in its bowl counts, though the bowl is carried off at once", () => {
  const objects = { ball: { kind: "ball", at: [0.45, 0] }, bowl: { kind: "bowl", at: [0.5, -0.2] } };
  const simulation = started(placeScene(taskOf({ objects, goals: [{ put: "ball", in: "bowl" }] }), 0));
  driver(simulation).pick([0.45, 0, 0.022]).to([0.5, -0.245, 0.2]).wait(8);
  // Each leg is y, z, the gripper's command and a number of steps, with no pause between them.
  const legs = [
    [-0.245, 0.2, -1, 2],
    [-0.275, 0.04, -1, 8],
    [-0.275, 0.04, 1, 6],
    [-0.275, 0.2, 1, 8],
    [0.1, 0.2, 1, 16],
    [0.1, 0.042, 1, 12],
    [0.1, 0.042, -1, 12],
    [0.1, 0.2, -1, 20],
    [0.1, 0.2, -1, 60],
  ];
  legs.forEach(([y, z, gripper, steps], leg) => {
    const [fromY, fromZ] = legs[Math.max(0, leg - 1)];
    for (let i = 1; i <= steps; i++) {
      const aim = [0.5, fromY + ((y - fromY) * i) / steps, fromZ + ((z - fromZ) * i) / steps];
      simulation.step("ee_pose", [...aim, 1, 0, 0, 0, gripper]);
    }
  });
  expect(simulation.trueState.bodies[1].position[1]).toBeGreaterThan(0.1);
  expect(outcome(simulation)).toEqual(["achieved"]);
});

test("an object whose support is taken from under it has not been put on the table", () => {
  const simulation = staged(
    { objects: cubes("top", "base"), goals: [{ put: "top", on: "table" }] },
    { base: IT, top: [0.45, 0, 0.06] },
  );
  simulation.world.relocate(1, at(MARK));
  driver(simulation).wait(20);
  expect(outcome(simulation)).toEqual(["not-brought"]);
});
