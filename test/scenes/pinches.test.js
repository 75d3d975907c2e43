import { expect, test } from "vitest";
import { attempt } from "../../policies/oracle/attempt.ts";
import { orientationOf, planGrasp } from "../../scenes/grasp.ts";
import { at, ORIGIN, rotate, UP } from "../../sim/pose.ts";
import { box, cylinder } from "../../sim/shapes.ts";
import { staged } from "../support/scenes.js";
import { body, worldOf } from "../support/worlds.js";

const SPOT = [0.5, 0.1, 0];

/** A bowl as a scan's convex pieces are: its wall is 2.5 mm thick, and leans out by `lean` radians. */
function thinBowl(lean, height = 0.06) {
  const staves = Array.from({ length: 17 }, (_, i) => {
    const points = [i, i + 1].flatMap((edge) =>
      [0.004, height].flatMap((z) =>
        [0.05, 0.0525].map((foot) => {
          const [radius, angle] = [foot + z * Math.tan(lean), (2 * Math.PI * edge) / 17];
          return [radius * Math.cos(angle), radius * Math.sin(angle), z];
        }),
      ),
    );
    return { shape: { type: "hull", points }, pose: at(ORIGIN) };
  });
  return [cylinder(0.054, 0, 0.004), ...staves];
}

/** A closed box that is too wide for the gripper, with a loop on one side. */
const JUG = [
  box([0.09, 0.09, 0.09], [0, 0, 0.045]),
  ...[0.025, 0.085].map((z) => box([0.04, 0.014, 0.008], [0.065, 0, z])),
  box([0.01, 0.014, 0.068], [0.085, 0, 0.055]),
];

const narrowGripper = (robot) => ({
  ...robot,
  gripper: {
    palm: { solids: [box([0.04, 0.09, 0.04], [0, 0, -0.05])], visuals: [] },
    fingers: [1, -1].map((side) => ({
      solids: [box([0.012, 0.008, 0.036], [0, side * 0.004, -0.012])],
      visuals: [],
    })),
    maxOpening: 0.04,
    fingertip: 0.006,
    maxGraspDepth: 0.022,
  },
});

test.each([
  ["a thin bowl by its rim", thinBowl(0.45), (robot) => robot],
  ["a thin bowl by its rim, with a gripper that opens to 4 cm", thinBowl(0.45), narrowGripper],
  ["a jug by its handle", JUG, (robot) => robot],
])("scripted lifts %s, and holds it level", async (_, solids, robotFrom) => {
  const task = { objects: { it: { kind: "cube" } }, goals: [{ lift: "it" }] };
  const simulation = staged(task, { it: SPOT }, ({ world }) => {
    Object.assign(world.bodies[0], { solids, mass: 0.25 });
    world.robot = robotFrom(world.robot);
  });
  await attempt(simulation, [{ ...simulation.scene.goals[0], goal: 0 }], 0);
  expect(simulation.succeeded).toBe(true);
  expect(rotate(simulation.trueState.bodies[0].orientation, UP)[2]).toBeGreaterThan(Math.cos(0.1));
});

test("the hand leans as the wall does, and closes on its thickness", () => {
  const grasp = planGrasp(worldOf([body(thinBowl(0.35), SPOT)]), 0);
  expect(grasp.clear).toBe(true);
  expect(Math.acos(-rotate(orientationOf(grasp), UP)[2])).toBeCloseTo(0.35, 1);
  expect(grasp.width).toBeLessThan(0.004);
});

test("a rim is taken on a side where there is room, and a bowl that is walled in has no clear grasp", () => {
  const wall = (x, y) =>
    body([box(x ? [0.02, 0.16, 0.15] : [0.16, 0.02, 0.15])], [SPOT[0] + x, SPOT[1] + y, 0.075], {
      mass: null,
    });
  const walls = [wall(0, -0.095), wall(0.095, 0), wall(-0.095, 0), wall(0, 0.095)];
  const graspAmong = (count) => planGrasp(worldOf([body(thinBowl(0.2), SPOT), ...walls.slice(0, count)]), 0);
  expect(graspAmong(0).position[1]).toBeLessThan(SPOT[1]);
  expect(graspAmong(3)).toMatchObject({ clear: true });
  expect(graspAmong(3).position[1]).toBeGreaterThan(SPOT[1] + 0.04);
  expect(graspAmong(4)).toMatchObject({ clear: false });
});

test("a wide body with no thin part has no grasp", () => {
  expect(planGrasp(worldOf([body([JUG[0]], SPOT)]), 0)).toBeUndefined();
});
