import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";

import { length, pointingDown, rotationBetween, subtract } from "../../sim/pose.ts";
import { actionFault } from "../../sim/robot/action-spaces.ts";
import { inverseKinematics, toolPose } from "../../sim/robot/kinematics.ts";
import { PANDA } from "../../sim/robot/panda.ts";
import { cube, driver, worldOf } from "../support/worlds.js";

const HOME = [0, -Math.PI / 4, 0, (-3 * Math.PI) / 4, 0, Math.PI / 2, Math.PI / 4];
const within = (min, max) => fc.double({ min, max, noNaN: true });
const repeat = (world, steps, space, action) => {
  for (let i = 0; i < steps; i++) world.step(space, action);
  return world.state.robot;
};

test("the tool point at the Panda's home is where its maker says", () => {
  expect(length(subtract(toolPose(PANDA, HOME).position, [0.3069, 0, 0.4869]))).toBeLessThan(1e-4);
});

test("inverse kinematics reaches any pose near its start", () => {
  fc.assert(
    fc.property(fc.tuple(...HOME.map((angle) => within(angle - 0.15, angle + 0.15))), (joints) => {
      const target = toolPose(PANDA, joints);
      const reached = toolPose(PANDA, inverseKinematics(PANDA, target, HOME));
      expect(length(subtract(reached.position, target.position))).toBeLessThan(1e-4);
      expect(length(rotationBetween(reached.orientation, target.orientation))).toBeLessThan(1e-4);
    }),
    { seed: 1 },
  );
});

test("end-effector deltas add up", () => {
  const world = worldOf([]);
  const start = world.state.robot.hand.position;
  repeat(world, 10, "ee_delta", [0.01, -0.005, -0.002, 0, 0, 0, 0]);
  const { hand } = repeat(world, 10, "ee_delta", Array(7).fill(0));
  expect(length(subtract(subtract(hand.position, start), [0.1, -0.05, -0.02]))).toBeLessThan(1e-4);
});

test("an absolute pose is reached, whatever its quaternion's length", () => {
  const { hand } = repeat(worldOf([]), 30, "ee_pose", [
    0.6,
    0.2,
    0.1,
    ...pointingDown(0.5).map((part) => 3 * part),
    -1,
  ]);
  expect(length(subtract(hand.position, [0.6, 0.2, 0.1]))).toBeLessThan(1e-4);
  expect(length(rotationBetween(hand.orientation, pointingDown(0.5)))).toBeLessThan(1e-3);
});

test("joint positions are reached and reported", () => {
  const { joints } = repeat(worldOf([]), 30, "joint_position", [...HOME, -1]);
  for (const [i, angle] of joints.entries()) expect(angle).toBeCloseTo(HOME[i], 3);
});

test.each([20, 15, 50])("a joint velocity held for a second at %i Hz turns the joint by as much", (hz) => {
  const world = worldOf([], hz);
  repeat(world, hz, "joint_velocity", [0.3, 0, 0, 0, 0, 0, 0, 0]);
  expect(repeat(world, hz, "joint_velocity", Array(8).fill(0)).joints[0]).toBeCloseTo(0.3, 3);
});

test("no joint is commanded faster than its limit", () => {
  const { joints } = repeat(worldOf([]), 4, "joint_velocity", [100, 0, 0, 0, 0, 0, 0, 0]);
  expect(joints[0]).toBeGreaterThan(0.3);
  expect(joints[0]).toBeLessThan(0.2 * 2.175 + 0.02);
});

test("wild actions keep the joints within limits and the state finite", () => {
  const spaces = fc.constantFrom("ee_delta", "ee_pose", "joint_position", "joint_velocity");
  const actions = fc.array(
    fc.array(fc.oneof(within(-3, 3), within(-1e9, 1e9)), { minLength: 8, maxLength: 8 }),
    { maxLength: 6 },
  );
  fc.assert(
    fc.property(spaces, actions, (space, list) => {
      const world = worldOf([cube()]);
      for (const action of list.map((numbers) => numbers.slice(space === "ee_delta" ? 1 : 0))) {
        if (!actionFault(space, 7, action)) repeat(world, 5, space, action);
      }
      expect(JSON.stringify(world.state)).not.toContain("null");
      expect(
        world.state.robot.joints.every(
          (angle, i) => angle >= PANDA.links[i].lower && angle <= PANDA.links[i].upper,
        ),
      ).toBe(true);
    }),
    { seed: 2, numRuns: 40 },
  );
});

test("a gripper command of 0 leaves the fingers where they are", () => {
  const world = worldOf([]);
  repeat(world, 4, "ee_delta", [0, 0, 0, 0, 0, 0, 1]);
  const robot = repeat(world, 20, "ee_delta", Array(7).fill(0));
  expect(robot.opening).toBeCloseTo(0.08 - 4 * 0.05 * 0.2, 3);
  expect(robot).toMatchObject({ gripper: 1, grasping: false });
});

test("closing on nothing is never a grasp", () => {
  const world = worldOf([]);
  driver(world, () => expect(world.state.robot.grasping).toBe(false))
    .grip(1)
    .wait(10);
  expect(world.state.robot.opening).toBeLessThan(0.001);
});

test("a snapshot can be restored twice, after its world has moved on and been freed", () => {
  const world = worldOf([cube()]).fork();
  const snapshot = world.snapshot();
  const move = (each) => {
    repeat(each, 5, "ee_delta", [0.01, 0, -0.01, 0, 0, 0, 1]);
    const { state, steps } = each;
    each.free();
    return { state, steps };
  };
  const moved = move(world);
  expect([move(snapshot.restore()), move(snapshot.restore())]).toEqual([moved, moved]);
});

test("a snapshot taken mid-grasp goes on bit for bit", () => {
  const world = worldOf([cube()], 15);
  driver(world).pick([0.5, 0.003, 0.02]).wait(1);
  const copy = world.snapshot().restore();
  onTestFinished(() => copy.free());
  expect(copy.state).toEqual(world.state);
  expect(copy.fingerContacts()).toEqual([[0], [0]]);
  for (const each of [world, copy]) {
    repeat(each, 10, "ee_delta", [0.004, 0.01, 0, 0.01, 0, 0.05, 1]);
    repeat(each, 20, "ee_delta", [0, 0, 0, 0, 0, 0, -1]);
  }
  expect(world.state.bodies[0].position[2]).toBeLessThan(0.03);
  expect(copy.state).toEqual(world.state);
});
