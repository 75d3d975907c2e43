import { at, clamp, displace, length, limit, type Pose, rotationBetween, subtract } from "../pose.ts";
import type { Action, ActionSpace } from "./action-spaces.ts";
import { inverseKinematics, toolPose, withinLimits } from "./kinematics.ts";
import type { RobotSpec } from "./spec.ts";

/** The commanded pose stays this near the hand, so a blocked hand stores up no motion to release later. */
const MAX_LEAD_METRES = 0.06;
const MAX_LEAD_RADIANS = 0.5;

/** Moves toward a tool pose, slowing all joints alike so that the tool keeps its direction. */
function towardPose(robot: RobotSpec, joints: readonly number[], pose: Pose, seconds: number): number[] {
  const change = inverseKinematics(robot, pose, joints).map((angle, i) => angle - joints[i]);
  const excess = Math.max(
    1,
    ...change.map((turn, i) => Math.abs(turn) / (robot.links[i].maxSpeed * seconds)),
  );
  return joints.map((angle, i) => angle + change[i] / excess);
}

function byJointChange(
  robot: RobotSpec,
  joints: readonly number[],
  change: readonly number[],
  seconds: number,
): number[] {
  const moved = robot.links.map(
    ({ maxSpeed }, i) => joints[i] + clamp(change[i], -maxSpeed * seconds, maxSpeed * seconds),
  );
  return withinLimits(robot, moved);
}

/** The commanded joint angles after an action that lasts `seconds`, within position and speed limits. */
export function commandJoints(
  robot: RobotSpec,
  joints: readonly number[],
  space: ActionSpace,
  action: Action,
  seconds: number,
): number[] {
  const [x, y, z, i, j, k, w] = action;
  switch (space) {
    case "ee_delta": {
      const target = displace(toolPose(robot, joints), [x, y, z], limit([i, j, k], Math.PI / 2));
      return towardPose(robot, joints, target, seconds);
    }
    case "ee_pose": {
      const size = Math.hypot(i, j, k, w);
      return towardPose(robot, joints, at([x, y, z], [i / size, j / size, k / size, w / size]), seconds);
    }
    case "joint_position":
    case "joint_velocity": {
      const change = joints.map((angle, n) =>
        space === "joint_position" ? action[n] - angle : action[n] * seconds,
      );
      return byJointChange(robot, joints, change, seconds);
    }
  }
}

/** Pulls commanded joint angles back, if they lead the measured hand by too much. */
export function limitLead(robot: RobotSpec, joints: number[], hand: Pose): number[] {
  const commanded = toolPose(robot, joints);
  const shift = subtract(commanded.position, hand.position);
  const turn = rotationBetween(hand.orientation, commanded.orientation);
  if (length(shift) <= MAX_LEAD_METRES && length(turn) <= MAX_LEAD_RADIANS) return joints;
  const target = displace(hand, limit(shift, MAX_LEAD_METRES), limit(turn, MAX_LEAD_RADIANS));
  return inverseKinematics(robot, target, joints);
}
