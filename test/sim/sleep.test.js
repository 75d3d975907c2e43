import { expect, test } from "vitest";
import { at } from "../../sim/pose.ts";
import { box } from "../../sim/shapes.ts";
import { TABLE } from "../../sim/spec.ts";
import { body, cube, driver, worldOf } from "../support/worlds.js";

const LONG_REST = 40;
const heightOf = (world, index) => world.state.bodies[index].position[2];
const small = (position) => body([box([0.03, 0.03, 0.03])], position);

test("a resting object keeps its very pose and its support while the hand moves another", () => {
  const world = worldOf([cube(), cube({ pose: at([0.5, 0.2, 0.02]) })]);
  const hand = driver(world).wait(LONG_REST);
  const resting = world.state.bodies[1];
  hand.pick([0.5, 0, 0.02]);
  expect(heightOf(world, 0)).toBeGreaterThan(0.15);
  expect(world.state.bodies[1]).toEqual(resting);
  expect(world.velocity(1).linear).toEqual([0, 0, 0]);
  expect(world.supports(1)).toEqual([TABLE]);
});

test("a sleeping object falls when its support is taken away", () => {
  const world = worldOf([cube(), small([0.5, 0, 0.055])]);
  const hand = driver(world).wait(LONG_REST);
  expect(world.supports(1)).toEqual([0]);
  world.relocate(0, at([0.5, 0.2, 0.02]));
  hand.wait(10);
  expect(heightOf(world, 1)).toBeCloseTo(0.015, 3);
});

test("a sleeping object is pushed along by one that the hand pushes, even slowly", () => {
  const world = worldOf([cube(), cube({ pose: at([0.55, 0, 0.02]) })]);
  driver(world).wait(LONG_REST).grip(1).lower([0.465, 0, 0.02]).to([0.51, 0, 0.02], 0.0002);
  const [pushed, next] = world.state.bodies.map(({ position }) => position[0]);
  expect(pushed).toBeGreaterThan(0.535);
  expect(next - pushed).toBeGreaterThan(0.039);
});

test("an object that was held still for long falls when it is let go", () => {
  const world = worldOf([cube()]);
  driver(world).pick([0.5, 0, 0.02]).wait(LONG_REST).grip(-1).wait(10);
  expect(heightOf(world, 0)).toBeCloseTo(0.02, 3);
});

test("more objects than there are layers all rest on the table, and on each other", () => {
  const row = Array.from({ length: 20 }, (_, i) => small([0.6, 0.04 * (i - 10), 0.015]));
  const world = worldOf([...row, ...row.map(({ pose }) => small([0.6, pose.position[1], 0.045]))]);
  driver(world).wait(LONG_REST);
  for (const i of row.keys()) expect([world.supports(i), world.supports(20 + i)]).toEqual([[TABLE], [i]]);
});
