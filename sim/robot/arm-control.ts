import { at, clamp, displace, length, limit, type Pose, subtract, turnBetween } from "../pose.ts";
import type { Action, ActionSpace } from "./action-spaces.ts";
import { inverseKinematics, toolPose, withinLimits } from "./kinematics.ts";
import { ARM } from "./panda.ts";

/** The commanded pose stays this near the hand, so a blocked hand stores up no motion to release later. */
const LEASH_METRES = 0.06;
const LEASH_RADIANS = 0.5;

/** Moves toward a tool pose, slowing all joints alike so that the tool keeps its direction. */
function towardPose(joints: readonly number[], pose: Pose, seconds: number): number[] {
  const change = inverseKinematics(pose, joints).map((angle, i) => angle - joints[i]);
  const excess = Math.max(1, ...change.map((turn, i) => Math.abs(turn) / (ARM[i].speed * seconds)));
  return joints.map((angle, i) => angle + change[i] / excess);
}

function byJointChange(joints: readonly number[], change: readonly number[], seconds: number): number[] {
  return withinLimits(
    joints.map((angle, i) => angle + clamp(change[i], -ARM[i].speed * seconds, ARM[i].speed * seconds)),
  );
}

/** The commanded joint angles after an action that lasts `seconds`, within position and speed limits. */
export function commandJoints(
  joints: readonly number[],
  space: ActionSpace,
  action: Action,
  seconds: number,
): number[] {
  const [x, y, z, i, j, k, w] = action;
  switch (space) {
    case "ee_delta":
      return towardPose(
        joints,
        displace(toolPose(joints), [x, y, z], limit([i, j, k], Math.PI / 2)),
        seconds,
      );
    case "ee_pose": {
      const size = Math.hypot(i, j, k, w);
      return towardPose(joints, at([x, y, z], [i / size, j / size, k / size, w / size]), seconds);
    }
    case "joint_position":
      return byJointChange(
        joints,
        joints.map((angle, n) => action[n] - angle),
        seconds,
      );
    case "joint_velocity":
      return byJointChange(
        joints,
        action.map((speed) => speed * seconds),
        seconds,
      );
  }
}

/** Pulls commanded joint angles back to within the leash of the measured hand. */
export function leash(joints: number[], hand: Pose): number[] {
  const commanded = toolPose(joints);
  const shift = subtract(commanded.position, hand.position);
  const turn = turnBetween(hand.orientation, commanded.orientation);
  if (length(shift) <= LEASH_METRES && length(turn) <= LEASH_RADIANS) return joints;
  return inverseKinematics(displace(hand, limit(shift, LEASH_METRES), limit(turn, LEASH_RADIANS)), joints);
}
