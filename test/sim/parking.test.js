// Imported scenes with resting bodies left out of most ticks, against the same scenes with none left out.
import { afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { placeScene } from "../../scenes/placement/place.ts";
import { PARKING } from "../../sim/mujoco/settings.ts";
import { openWorld } from "../../sim/open-world.ts";
import { length, subtract } from "../../sim/pose.ts";
import { TABLE } from "../../sim/spec.ts";
import { importMadeUp } from "../support/imported.js";
import { PLACES } from "../support/imported-task.js";

const { speed } = PARKING;
let spec;
beforeAll(async () => {
  spec = placeScene((await importMadeUp())[0], 0).world;
});
afterEach(() => Object.assign(PARKING, { speed }));

function opened() {
  const world = openWorld(spec);
  onTestFinished(() => world.free());
  return world;
}

/** The actions that bring shut fingers down beside the block, and push it. */
function pushing({ state }) {
  const [x, y] = PLACES.block;
  return [
    [x, y - 0.08, 0.15],
    [x, y - 0.08, 0.03],
    [x, y + 0.12, 0.03],
  ].flatMap((position) => Array(25).fill([...position, ...state.robot.hand.orientation, 1]));
}

const posesAlong = (world) =>
  pushing(world).map((action) => {
    world.step("ee_pose", action);
    return world.state.bodies;
  });

test("a parked body is pushed as if it had never been parked", () => {
  const parked = posesAlong(opened());
  PARKING.speed = -1;
  const awake = posesAlong(opened());
  const apart = (a, b) => a.map(({ position }, body) => length(subtract(position, b[body].position)));
  const most = Math.max(...parked.flatMap((poses, step) => apart(poses, awake[step])));
  expect(Math.max(...apart(parked[0], parked.at(-1)))).toBeGreaterThan(0.05);
  expect(most).toBeGreaterThan(0);
  expect(most).toBeLessThan(1e-4);
});

test("a parked body keeps its support, and a fork that shares the model goes on bit for bit", () => {
  const world = opened();
  const block = spec.bodies.findIndex(({ name }) => name.startsWith("block"));
  const actions = pushing(world);
  for (const action of actions.splice(0, 25)) {
    world.step("ee_pose", action);
    expect(world.supports(block)).toEqual([TABLE]);
  }
  const fork = world.fork();
  onTestFinished(() => fork.free());
  for (const action of actions) {
    for (const each of [world, fork]) each.step("ee_pose", action);
    expect(fork.state).toEqual(world.state);
  }
});
