// The ways in which a grasp goes wrong when a physics setting has its obvious value.
import { expect, test } from "vitest";
import { KINDS } from "../../scenes/catalogue/index.ts";
import { between, randomStream } from "../../scenes/random.ts";
import {
  aboutZ,
  at,
  fromRotationVector,
  length,
  rotationBetween,
  subtract,
  toLocal,
} from "../../sim/pose.ts";
import { box, cylinder } from "../../sim/shapes.ts";
import { body, cube, driver, worldOf } from "../support/worlds.js";

const inHand = ({ state }) => toLocal(state.robot.hand, state.bodies[0].position);
const heightOf = (world, index = 0) => world.state.bodies[index].position[2];

test.each([
  ["the table", 0, []],
  ["a fixture", 0.05, [body([box([0.2, 0.2, 0.05])], [0.5, 0, 0.025], { mass: null })]],
])("a cube that the hand presses on does not sink into %s", (_, top, fixtures) => {
  const world = worldOf([cube({ pose: at([0.5, 0, top + 0.02]) }), ...fixtures]);
  driver(world)
    .grip(1)
    .lower([0.5, 0, top - 0.02])
    .wait(20);
  expect(heightOf(world)).toBeGreaterThan(top + 0.019);
  expect(world.state.robot.hand.position[2]).toBeGreaterThan(top + 0.047);
});

test.each([0.05, 0.005])("fingers do not sink into a 40 mm cube of %f kg", (mass) => {
  const world = worldOf([cube({ mass })]);
  driver(world).pick([0.5, 0, 0.02]).wait(40);
  expect(world.state.robot.opening).toBeGreaterThan(0.0385);
  expect(heightOf(world)).toBeGreaterThan(0.19);
});

test("fingers do not crush through a 5 g ball", () => {
  const world = worldOf([
    body([{ shape: { type: "sphere", radius: 0.02 }, pose: at([0, 0, 0]) }], [0.5, 0, 0.02], { mass: 0.005 }),
  ]);
  driver(world).pick([0.503, 0.004, 0.02]).wait(30);
  expect(world.state.robot.opening).toBeGreaterThan(0.037);
});

test("fingers pass the rim of a 66 mm can with a millimetre to spare", () => {
  const world = worldOf([body([cylinder(0.033, -0.05, 0.05)], [0.5, 0, 0.05], { mass: 0.1 })]);
  driver(world).pick([0.5, 0.006, 0.08]);
  expect(heightOf(world)).toBeGreaterThan(0.15);
});

test("pushing a cube against a wall launches nothing", () => {
  const world = worldOf([cube(), body([box([0.04, 0.3, 0.1])], [0.58, 0, 0.05], { mass: null })]);
  let fastest = 0;
  const hand = driver(world, () => (fastest = Math.max(fastest, length(world.velocity(0).linear))));
  hand.grip(1).lower([0.42, 0.004, 0.015]).to([0.62, 0.004, 0.015]).wait(10);
  expect(fastest).toBeGreaterThan(0.1);
  expect(fastest).toBeLessThan(1);
  expect(world.state.robot.hand.position[0]).toBeLessThan(0.56);
});

test("a cube taken off centre is centred, and stays so when the hand swings", () => {
  const world = worldOf([cube()]);
  driver(world).pick([0.5, 0.008, 0.02]).to([0.5, 0.3, 0.2], 0.03).to([0.5, -0.3, 0.2], 0.03).wait(20);
  expect(Math.abs(inHand(world)[1])).toBeLessThan(0.001);
});

test.each([0.05, 0.5])("a held cube of %f kg creeps less than 0.1 mm in 30 s", (mass) => {
  const world = worldOf([cube({ mass })]);
  const hand = driver(world).pick([0.5, 0.003, 0.02]);
  const before = inHand(world);
  hand.wait(600);
  expect(heightOf(world)).toBeGreaterThan(0.19);
  expect(length(subtract(inHand(world), before))).toBeLessThan(0.0001);
});

test.each([
  ["cube", [box([0.04, 0.04, 0.04])], 0.02, 0.02],
  ["can", KINDS.can.solids, 0.038, 0.05],
  ["ball", [{ shape: { type: "sphere", radius: 0.025 }, pose: at([0, 0, 0]) }], 0.025, 0.025],
  ["1 cm slab", [box([0.08, 0.05, 0.01])], 0.005, 0.01],
])("a %s is picked in spite of aiming errors", (name, solids, rest, grip) => {
  const random = randomStream(name, 0, "aim");
  for (let trial = 0; trial < 10; trial++) {
    const world = worldOf([body(solids, [0.5, 0, rest], { angularDamping: 2, mass: 0.1 })]);
    driver(world)
      .pick([0.5 + between(random, -0.008, 0.008), between(random, -0.008, 0.008), grip])
      .wait(10);
    expect(heightOf(world)).toBeGreaterThan(0.15);
  }
});

test.each(Object.keys(KINDS).filter((name) => KINDS[name].angularDamping))(
  "a nudged %s on its side stops rolling",
  (name) => {
    const { solids, mass, angularDamping } = KINDS[name];
    const pose = at([0.7, 0.2, 0.05], fromRotationVector([Math.PI / 2, 0, 0]));
    const world = worldOf([
      body(solids, [], { pose, mass, angularDamping }),
      cube({ pose: at([0.715, 0.215, 0.15]) }),
    ]);
    const hand = driver(world).wait(100);
    const before = world.state.bodies[0].position;
    hand.wait(100);
    expect(heightOf(world)).toBeGreaterThan(0);
    expect(length(subtract(world.state.bodies[0].position, before))).toBeLessThan(0.0001);
  },
);

test("a cube dropped in a bowl comes to rest", () => {
  const bowl = body(KINDS.bowl.solids, [0.5, 0, 0], { mass: 0.3 });
  const world = worldOf([cube({ pose: at([0.51, 0.01, 0.06], aboutZ(0.4)) }), bowl]);
  const hand = driver(world).wait(30);
  const before = world.state.bodies[0];
  hand.wait(7);
  expect(length(world.velocity(0).angular)).toBeLessThan(0.01);
  expect(length(rotationBetween(before.orientation, world.state.bodies[0].orientation))).toBeLessThan(0.001);
});

test("the heaviest liftable mass is 2 mu F / g", () => {
  // Rapier takes the mean of the two frictions, here of 1 and 0.2.
  const heaviest = (2 * 0.6 * 40) / 9.81;
  const lifts = (mass) => {
    const world = worldOf([cube({ mass, friction: 0.2 })]);
    driver(world).lower([0.5, 0, 0.02]).grip(1).to([0.5, 0, 0.08], 0.001).wait(20);
    return heightOf(world) > 0.05;
  };
  expect([lifts(0.95 * heaviest), lifts(1.05 * heaviest)]).toEqual([true, false]);
});

test("the borrowed motors drive all six axes of the hand", () => {
  const world = worldOf([]);
  const start = world.state.robot.hand;
  for (let axis = 0; axis < 6; axis++) {
    const move = (size) => {
      world.step(
        "ee_delta",
        [0, 1, 2, 3, 4, 5, 6].map((i) => (i === axis ? size : 0)),
      );
      for (let i = 0; i < 10; i++) world.step("ee_delta", Array(7).fill(0));
    };
    move(0.02);
    const { position, orientation } = world.state.robot.hand;
    expect(
      [...subtract(position, start.position), ...rotationBetween(start.orientation, orientation)][axis],
    ).toBeCloseTo(0.02, 3);
    move(-0.02);
  }
});

test("both fingers are seen to touch from the step at which they grip", () => {
  // Rapier's stored contact distances can be millimetres out of date.
  for (const width of [0.012, 0.018, 0.023, 0.031, 0.04]) {
    const world = worldOf([body([box([0.04, width, 0.04])], [0.5, 0.001, 0.02])]);
    driver(world, () => {
      if (world.state.robot.grasping) expect(world.fingerContacts()).toEqual([[0], [0]]);
    }).pick([0.5, 0, 0.02]);
    expect(world.state.robot.grasping).toBe(true);
  }
});
