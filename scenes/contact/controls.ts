// Where the hand goes to press a button, or to turn a knob.

import { jointPose } from "../../sim/joints.ts";
import { add, at, compose, type Pose, pointingDown, wrap, yawOf } from "../../sim/pose.ts";
import type { World } from "../../sim/world.ts";
import { openHand, reachableYaws } from "../grasp.ts";
import { handleAt } from "../places.ts";
import { bodiesOf, handledBody, type SceneObject } from "../scene.ts";
import { canLowerTo, closedHand } from "./hand.ts";

const HAND_MARGIN = 0.004;
const SHARES = [0, 0.25, 0.5, 0.75, 1];

/** The closed hand with its fingertips on a button that is fully down. Nothing, if the hand has no room. */
export function pressPose(world: World, button: SceneObject): Pose | undefined {
  const { robot } = world.spec;
  const cap = handleAt(button, world.spec, world.state.bodies[button.body], 1);
  const position = add(cap, [0, 0, robot.gripper.fingertip]);
  // The open hand is wider than the closed one, and it is what comes down first.
  const solids = [...closedHand(robot.gripper), ...openHand(robot.gripper, HAND_MARGIN)];
  return reachableYaws(robot, position, yawOf(world.state.robot.hand.orientation), [])
    .map((yaw) => at(position, pointingDown(yaw)))
    .find((pose) => canLowerTo(world, solids, pose, bodiesOf(button)));
}

/** The pose of the hand that holds a stove's knob, at any share of its travel. Nothing, if the hand has no room. */
export function knobPoses(world: World, stove: SceneObject): ((share: number) => Pose) | undefined {
  const { robot, bodies } = world.spec;
  const { joint, solids } = bodies[handledBody(stove)];
  if (!joint) return undefined;
  const base = world.state.bodies[stove.body];
  const position = handleAt(stove, world.spec, base, 0);
  // The fingers close across the grip, which is the knob's one solid.
  const yawAt = (share: number): number =>
    yawOf(compose(compose(base, jointPose(joint, share)), solids[0].pose).orientation);
  const bearing = Math.atan2(position[1], position[0]);
  const isInRange = (yaw: number): boolean =>
    wrap(yaw - bearing) > robot.yawRange[0] && wrap(yaw - bearing) < robot.yawRange[1];
  const hand = openHand(robot.gripper, HAND_MARGIN);
  const flip = [0, Math.PI].find((turn) => SHARES.every((share) => isInRange(yawAt(share) + turn)));
  if (flip === undefined) return undefined;
  const poseAt = (share: number): Pose => at(position, pointingDown(yawAt(share) + flip));
  return SHARES.every((share) => canLowerTo(world, hand, poseAt(share), bodiesOf(stove)))
    ? poseAt
    : undefined;
}
