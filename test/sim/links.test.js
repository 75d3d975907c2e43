import { expect, onTestFinished, test } from "vitest";
import { worldToReplay } from "../../harness/replay/earlier-physics.ts";
import { physicsFingerprint } from "../../harness/run/setup/fingerprints.ts";
import { readManifest } from "../../results/store/run-folder.ts";
import { between, randomStream } from "../../scenes/random.ts";
import { openWorld } from "../../sim/open-world.ts";
import { packageFile } from "../../sim/package-file.ts";
import { AXES, length, UP } from "../../sim/pose.ts";
import { partPoses, partSolids, withoutLinkSolids } from "../../sim/robot/arm-parts.ts";
import { PANDA } from "../../sim/robot/panda.ts";
import { WIDOWX } from "../../sim/robot/widowx.ts";
import { box, extent } from "../../sim/shapes.ts";
import { standardWorld } from "../../sim/standard-world.ts";
import { body } from "../support/worlds.js";

const MILLIMETRE = 0.001;

function opened(robot, bodies, joints = robot.home) {
  const world = openWorld({ ...standardWorld(bodies, {}, robot), joints });
  onTestFinished(() => world.free());
  return world;
}

/** Sends the arm to joint angles at full speed, and returns what `read` gives after each step. */
const drive = (world, joints, steps, read = () => world.state) =>
  Array.from({ length: steps }, () => {
    world.step("joint_position", [...joints, 0]);
    return read();
  });

/** How far the links from `first` on reach along a direction, by their shapes alone. */
function linkExtent({ state }, robot, direction, first) {
  const poses = partPoses(robot, state.robot.joints);
  const spans = partSolids(robot).map((solids, i) => extent(solids, poses[i], direction));
  return [0, 1].map((end) => (end ? Math.max : Math.min)(...spans.slice(first).map((span) => span[end])));
}

/** It hangs beside the forearm, and is too high for the hand to meet. */
const HIGH_WALL = body([box([1, 0.1, 0.4])], [0.2, 0.3, 0.65], { mass: null });
/** The WidowX's forearm is level. */
const STRETCHED = [0, 0, 0, 0, 0, 0];
const SWUNG = PANDA.home.with(0, 1.5);

test("a link stops at a fixture that it would otherwise pass through, and can back away", () => {
  const ghost = opened(withoutLinkSolids(PANDA), [HIGH_WALL]);
  expect(drive(ghost, SWUNG, 25).at(-1).robot.joints[0]).toBeCloseTo(1.5, 2);

  const world = opened(PANDA, [HIGH_WALL]);
  const furthest = drive(world, SWUNG, 25, () => linkExtent(world, PANDA, AXES[1], 1)[1]);
  expect(world.state.robot.joints[0]).toBeLessThan(0.7);
  expect(world.armOverlaps(undefined, 3 * MILLIMETRE)).toEqual([0]);
  expect(world.armOverlaps()).toEqual([]);
  expect(furthest.at(-1)).toBeGreaterThan(0.24);
  expect(drive(world, PANDA.home, 20).at(-1).robot.joints[0]).toBeCloseTo(0, 2);
});

test("an elbow that is driven into the table stays above it", () => {
  const [start, down] = [0.8, 1.98].map((shoulder) => [0, shoulder, -2, 0, 0, 0]);
  const lowest = (robot) => {
    const world = opened(robot, [], start);
    return Math.min(...drive(world, down, 25, () => linkExtent(world, WIDOWX, UP, 2)[0]));
  };
  expect(lowest(withoutLinkSolids(WIDOWX))).toBeLessThan(-0.03);
  expect(lowest(WIDOWX)).toBeGreaterThan(-MILLIMETRE);
  expect(lowest(WIDOWX)).toBeLessThan(5 * MILLIMETRE);
});

test.each([0.005, 0.2])("a link pushes an object of %s kg aside, no faster than it moves itself", (mass) => {
  // The forearm meets it at most 0.28 m from the waist. It is too wide to topple.
  const block = body([box([0.12, 0.5, 0.38])], [0.19, 0.35, 0.1905], { mass, friction: 0 });
  const world = opened(WIDOWX, [block], STRETCHED);
  const speeds = drive(world, STRETCHED.with(0, 0.8), 16, () => length(world.velocity(0).linear));
  expect(world.state.bodies[0].position[1]).toBeGreaterThan(0.36);
  expect(Math.max(...speeds)).toBeLessThan(WIDOWX.links[0].maxSpeed * 0.28);
});

test("an object that falls on a link does not pass through it", () => {
  const heightOf = (robot) => {
    const world = opened(robot, [body([box([0.03, 0.03, 0.03])], [0.28, 0, 0.45])], STRETCHED);
    return drive(world, STRETCHED, 15).at(-1).bodies[0].position[2];
  };
  expect(heightOf(withoutLinkSolids(WIDOWX))).toBeCloseTo(0.015, 2);
  // The forearm's axis, half its thickness and half the cube.
  expect(heightOf(WIDOWX)).toBeCloseTo(0.36065 + 0.02 + 0.015, 2);
});

test("a link that passes 5 mm from a fixture changes no bit", () => {
  const target = PANDA.home.with(0, 0.4);
  const [, top] = linkExtent(opened(PANDA, []), PANDA, UP, 1);
  const ceiling = body([box([1, 1, 0.1])], [0, 0, top + 0.055], { mass: null });
  const [world, ghost] = [PANDA, withoutLinkSolids(PANDA)].map((robot) => opened(robot, [ceiling]));
  expect(drive(world, target, 12)).toEqual(drive(ghost, target, 12));
  expect(world.armOverlaps(undefined, 0.008)).toEqual([0]);
});

test("a world that is forked while a link touches goes on bit for bit", () => {
  const world = opened(PANDA, [HIGH_WALL]);
  drive(world, SWUNG, 12);
  const fork = world.fork();
  onTestFinished(() => fork.free());
  const next = SWUNG.with(1, 0.2);
  expect(drive(fork, next, 6)).toEqual(drive(world, next, 6));
});

test.each([0, 1, 2])("random joint targets take no link into the table (seed %s)", (seed) => {
  const random = randomStream("links", seed, "actions");
  const world = opened(WIDOWX, []);
  for (let move = 0; move < 3; move++) {
    const target = WIDOWX.links.map(({ lower, upper }, i) => between(random, i === 1 ? 1 : lower, upper));
    const heights = drive(world, target, 15, () => linkExtent(world, WIDOWX, UP, 2)[0]);
    expect(Math.min(...heights)).toBeGreaterThan(-2 * MILLIMETRE);
  }
});

test("only a run from before links were solid is replayed without them", () => {
  const record = { scene: { world: standardWorld([HIGH_WALL]) } };
  const old = readManifest(packageFile("test/fixtures/run-v2"));
  const turned = (manifest) => {
    const world = opened(worldToReplay(manifest.fingerprints.physics, record).robot, [HIGH_WALL]);
    return drive(world, SWUNG, 16).at(-1).robot.joints[0];
  };
  expect(turned(old)).toBeGreaterThan(1.4);
  expect(turned({ fingerprints: { physics: physicsFingerprint() } })).toBeLessThan(0.7);
});
