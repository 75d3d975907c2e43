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
  expect(furthest(runs, ({ robot }) => robot.hand)).toBeLessThan(0.05 * MILLIMETRE);
  expect(furthest(runs, ({ bodies }) => bodies[3])).toBeLessThan(0.02 * MILLIMETRE);
});

test.each([[[0.03, 1]], [[0.039, 1.5]], [[0.05, 0.05, 0.5]], [[0.05, 0.05, 0.05, 0.05, 0.05, 0.05]]])(
  "a tower of %j kg settles as it would without shortcuts",
  (masses) => {
    const tower = masses.map((mass, level) => cube({ mass, pose: at([0.6, 0.3, 0.02 + 0.04 * level]) }));
    const runs = both(tower, (world, keep) => driver(world, keep).wait(40));
    expect(furthest(runs, ({ bodies }) => bodies.at(-1))).toBe(0);
  },
);

test("a body that has just been set down in the hand's way is met as without shortcuts", () => {
  const runs = both([cube({ mass: 0.005 })], (world, keep) => {
    driver(world).grip(1, 9);
    const [x, y, z] = world.state.robot.hand.position;
    world.relocate(0, at([x + 0.04, y, z]));
    world.step("ee_delta", [0.05, 0, 0, 0, 0, 0, 1]);
    keep();
  });
  expect(furthest(runs, ({ bodies }) => bodies[0])).toBe(0);
});

test.each([1, 20])("at %i Hz, it does so too when the joints reverse at full speed", (hz) => {
  const runs = both(
    [],
    (world, keep) => {
      const random = randomStream("flight", hz, "joints");
      for (let step = 0; step < 25; step++) {
        world.step("joint_velocity", [...Array.from({ length: 7 }, () => between(random, -2, 2)), -1]);
        keep();
      }
    },
    hz,
  );
  expect(furthest(runs, ({ robot }) => robot.hand)).toBeLessThan(0.5 * MILLIMETRE);
});

test("a hand that dives at full speed strikes a light body no deeper than without shortcuts", () => {
  const card = body([box([0.06, 0.06, 0.004])], [0.5, 0, 0.002], { mass: 0.005 });
  const [quick, full] = both([card], (world, keep) =>
    driver(world, keep).grip(1).to([0.5, 0, 0.4]).wait(20).to([0.5, 0, -0.05], 0.1).wait(10),
  ).map((states) => Math.min(...states.map(({ bodies }) => bodies[0].position[2])));
  expect(full).toBeLessThan(0.002);
  expect(quick).toBeGreaterThan(full - 0.1 * MILLIMETRE);
});
