// The shortcuts that Rapier takes while the hand is near nothing, against the same world without them.
import { expect, onTestFinished, test } from "vitest";
import { between, randomStream } from "../../scenes/random.ts";
import { openWorld } from "../../sim/open-world.ts";
import { at, length, subtract } from "../../sim/pose.ts";
import { box } from "../../sim/shapes.ts";
import { standardWorld } from "../../sim/standard-world.ts";
import { body, cube, driver } from "../support/worlds.js";

const MILLIMETRE = 0.001;
const apart = (a, b) => length(subtract(a.position, b.position));

/** The states of a world with shortcuts and of one without, after each step that `act` takes. */
function both(bodies, act, controlHz) {
  return [false, true].map((noShortcuts) => {
    const world = openWorld({ ...standardWorld(bodies), noShortcuts }, controlHz);
    onTestFinished(() => world.free());
    const states = [];
    act(world, () => states.push(world.state));
    return states;
  });
}

const furthest = ([quick, full], poseOf) =>
  Math.max(...quick.map((state, i) => apart(poseOf(state), poseOf(full[i]))));

test.each([5, 20, 50])("at %i Hz, the hand flies as under the full solver, and a tower stays put", (hz) => {
  const tower = [0, 1, 2, 3].map((level) => cube({ pose: at([0.6, 0.3, 0.02 + 0.04 * level]) }));
  const runs = both(
    tower,
    (world, keep) => {
      const random = randomStream("flight", hz, "actions");
      for (let step = 0; step < 2 * hz; step++) {
        const speeds = [0.2, 0.2, 0.1, 1, 1, 1].map((most) => between(random, -most, most) / hz);
        world.step("ee_delta", [...speeds, step < hz ? -1 : 1]);
        keep();
      }
    },
    hz,
  );
  expect(furthest(runs, ({ robot }) => robot.hand)).toBeGreaterThan(0);
  expect(furthest(runs, ({ robot }) => robot.hand)).toBeLessThan(0.25 * MILLIMETRE);
  expect(furthest(runs, ({ bodies }) => bodies[3])).toBeLessThan(0.02 * MILLIMETRE);
});

test("a hand that dives at full speed strikes a light body no deeper than without shortcuts", () => {
  const card = body([box([0.06, 0.06, 0.004])], [0.5, 0, 0.002], { mass: 0.005 });
  const [quick, full] = both([card], (world, keep) =>
    driver(world, keep).grip(1).to([0.5, 0, 0.4]).wait(20).to([0.5, 0, -0.05], 0.1).wait(10),
  ).map((states) => Math.min(...states.map(({ bodies }) => bodies[0].position[2])));
  expect(full).toBeLessThan(0.002);
  expect(quick).toBeGreaterThan(full - 0.1 * MILLIMETRE);
});

test("a body that is set down in the air falls as without shortcuts, though it starts still", () => {
  const runs = both([cube()], (world, keep) => {
    const hand = driver(world, keep).wait(20);
    world.relocate(0, at([0.5, 0.2, 0.025]));
    hand.wait(5);
  });
  expect(furthest(runs, ({ bodies }) => bodies[0])).toBeLessThan(0.02 * MILLIMETRE);
  expect(runs[0].at(-1).bodies[0].position[2]).toBeCloseTo(0.02, 3);
});
