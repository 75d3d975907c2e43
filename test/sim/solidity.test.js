// Nothing passes through anything, and nothing moves by itself.
import { expect, test } from "vitest";
import { openBox } from "../../scenes/catalogue/containers.ts";
import { KINDS } from "../../scenes/catalogue/index.ts";
import { ROLLING_DAMPING } from "../../scenes/catalogue/shapes.ts";
import { between, randomStream } from "../../scenes/random.ts";

import { at, fromRotationVector, length, NO_ROTATION, ORIGIN, subtract, UP } from "../../sim/pose.ts";
import { box, extent } from "../../sim/shapes.ts";
import { body, cube, driver, worldOf } from "../support/worlds.js";

const LID_TOP = 0.0665;
const LIGHT = {
  napkin: KINDS.napkin,
  bean: KINDS.bean,
  card: { mass: 0.005, solids: [box([0.06, 0.04, 0.002])] },
};

const bottomOf = ({ spec, state }, index = 0) =>
  extent(spec.bodies[index].solids, state.bodies[index], UP)[0];
const lying = ({ mass, solids, angularDamping = 0, rollingResistance }, z, x = 0.5) =>
  body(solids, [x, 0, z - extent(solids, at(ORIGIN), UP)[0]], { mass, angularDamping, rollingResistance });

/** A shut box, as the second and third bodies of a world. */
const {
  solids: chest,
  movingParts: [lid],
} = KINDS.box;
const SHUT_BOX = [
  body(chest, [0.5, 0, 0], { mass: null }),
  body(lid.solids, [0.5, 0, 0], { mass: lid.mass, joint: { ...lid.joint, parent: 1 } }),
];
const BACKINGS = { "the table": [0, []], "a shut lid": [LID_TOP, SHUT_BOX] };

/** Brings the shut fingers down on the first body with full force, and returns how far it sank below `top` at most. */
function sinking(world, top, speed) {
  let deepest = 0;
  driver(world, () => (deepest = Math.max(deepest, top - bottomOf(world))))
    .grip(1, 0)
    .to([0.5, 0, top + 0.16], 0.03)
    .to([0.5, 0, top - 0.05], speed)
    .wait(6);
  return deepest;
}

test.each(Object.keys(LIGHT).flatMap((name) => Object.keys(BACKINGS).map((backing) => [name, backing])))(
  "a %s is not pressed into %s",
  (name, backing) => {
    const [top, fixtures] = BACKINGS[backing];
    const world = worldOf([lying(LIGHT[name], top), ...fixtures]);
    expect(sinking(world, top, 0.012)).toBeLessThan(0.001);
    expect(world.state.robot.hand.position[2]).toBeLessThan(top + 0.03);
  },
);

test.each(Object.keys(LIGHT))("a %s is not struck through a shut lid", (name) => {
  const world = worldOf([lying(LIGHT[name], LID_TOP), ...SHUT_BOX]);
  expect(sinking(world, LID_TOP, 0.06)).toBeLessThan(0.003);
});

test("a napkin is not pressed into a lid by way of a cube", () => {
  const above = cube({ pose: at([0.5, 0, LID_TOP + 0.032]) });
  expect(sinking(worldOf([lying(KINDS.napkin, LID_TOP), ...SHUT_BOX, above]), LID_TOP, 0.012)).toBeLessThan(
    0.001,
  );
});

test("a napkin is not pressed into a lid by a weight", () => {
  const weight = cube({ mass: 10, pose: at([0.5, 0, LID_TOP + 0.033]) });
  const world = worldOf([lying(KINDS.napkin, LID_TOP), ...SHUT_BOX, weight]);
  driver(world).wait(15);
  expect(bottomOf(world)).toBeGreaterThan(LID_TOP - 0.001);
});

test("a light block is not pushed through a wall", () => {
  const wall = body(openBox(0.14, 0.19, 0, 0.03), [0.5, 0, 0], { mass: null });
  const world = worldOf([lying({ mass: 0.005, solids: [box([0.012, 0.06, 0.02])] }, 0.006, 0.56), wall]);
  driver(world).grip(1, 0).lower([0.52, 0, 0.018]).to([0.62, 0, 0.018]).wait(6);
  const [near, far] = extent(world.spec.bodies[0].solids, world.state.bodies[0], [1, 0, 0]);
  expect(far).toBeCloseTo(0.57, 3);
  expect(world.state.robot.hand.position[0] + 0.01).toBeCloseTo(near, 3);
});

test.each([0.2, 0.25, 0.3, 0.35, 0.4])("a card that falls %f m does not pass through a shelf", (height) => {
  const shelf = body([box([0.2, 0.2, 0.004])], [0.7, 0, 0.048], { mass: null });
  const world = worldOf([lying(LIGHT.card, 0.05 + height, 0.7), shelf]);
  driver(world).wait(12);
  expect(bottomOf(world)).toBeCloseTo(0.05, 3);
});

test("a fork made while a napkin is pressed goes on bit for bit", () => {
  const world = worldOf([lying(KINDS.napkin, 0)]);
  driver(world).grip(1, 0).lower([0.5, 0, 0]);
  const copy = world.fork();
  for (const each of [world, copy]) driver(each).grip(1, 0).to([0.53, 0, 0.05], 0.05);
  expect(copy.state).toEqual(world.state);
  copy.free();
});

/** A can whose corners are each off by up to `noise` metres, as a scan's are. */
function roughCan(seed, noise) {
  const random = randomStream("rough can", seed, "corners");
  const points = [-0.045, 0.045].flatMap((z) =>
    Array.from({ length: 20 }, (_, i) =>
      [0.03 * Math.cos((i * Math.PI) / 10), 0.03 * Math.sin((i * Math.PI) / 10), z].map(
        (value) => value + between(random, -noise, noise),
      ),
    ),
  );
  return [{ shape: { type: "hull", points }, pose: at(ORIGIN) }];
}

test.each([
  ["a smooth can on its base", 0, NO_ROTATION],
  ["a rough can on its base", 0.0003, NO_ROTATION],
  ["a very rough can on its base", 0.001, NO_ROTATION],
  ["a rough can on its side", 0.0003, fromRotationVector([Math.PI / 2, 0, 0])],
])("%s stays where it has settled", (_, noise, orientation) => {
  const cans = [0, 1, 2, 3, 4].map((seed) => {
    const solids = roughCan(seed, noise);
    const position = [0.7, 0.2 * (seed - 2), -extent(solids, at(ORIGIN, orientation), UP)[0]];
    return body(solids, position, {
      pose: at(position, orientation),
      mass: 0.1,
      angularDamping: ROLLING_DAMPING,
    });
  });
  const world = worldOf(cans);
  const hand = driver(world).wait(30);
  const settled = world.state.bodies;
  hand.wait(300);
  for (const [i, { position }] of world.state.bodies.entries())
    expect(length(subtract(position, settled[i].position))).toBeLessThan(0.0002);
});
