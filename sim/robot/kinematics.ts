import {
  aboutAxis,
  at,
  clamp,
  compose,
  cross,
  length,
  limit,
  multiply,
  ORIGIN,
  type Pose,
  rotate,
  rotationBetween,
  subtract,
} from "../pose.ts";
import type { RobotState } from "../spec.ts";
import { OPEN } from "./action-spaces.ts";
import type { RobotSpec } from "./spec.ts";

const BASE = at(ORIGIN);

/** A step asks a dozen times for the poses at its few sets of joint angles: those commanded, measured and wanted. */
const REMEMBERED = 8;
const recent: { robot: RobotSpec; joints: number[]; poses: readonly Pose[] }[] = [];
let oldest = 0;

/** The world pose of each link. */
export function linkPoses(robot: RobotSpec, joints: readonly number[]): readonly Pose[] {
  for (const known of recent)
    if (known.robot === robot && known.joints.every((angle, i) => angle === joints[i])) return known.poses;
  let pose = BASE;
  const poses = robot.links.map(({ origin, axis }, i) => {
    const orientation = multiply(origin.orientation, aboutAxis(axis, joints[i]));
    pose = compose(pose, { position: origin.position, orientation });
    return pose;
  });
  recent[oldest] = { robot, joints: joints.slice(), poses };
  oldest = (oldest + 1) % REMEMBERED;
  return poses;
}

export const toolPose = (robot: RobotSpec, joints: readonly number[]): Pose =>
  compose(linkPoses(robot, joints)[robot.links.length - 1], robot.tool);

export const withinLimits = ({ links }: RobotSpec, joints: readonly number[]): number[] =>
  joints.map((angle, i) => clamp(angle, links[i].lower, links[i].upper));

/** Three of position, then three of orientation. */
const TASK = 6;
// Inverse kinematics runs several times a step, so it works in arrays that it keeps.
const gram = new Float64Array(TASK * TASK);
const weights = new Float64Array(TASK);

/** Multiplies `weights` by the inverse of `gram`, which is symmetric and positive-definite, by elimination in place. */
function solve(): void {
  for (let pivot = 0; pivot < TASK; pivot++) {
    for (let row = pivot + 1; row < TASK; row++) {
      const factor = gram[TASK * row + pivot] / gram[TASK * pivot + pivot];
      for (let column = pivot; column < TASK; column++)
        gram[TASK * row + column] -= factor * gram[TASK * pivot + column];
      weights[row] -= factor * weights[pivot];
    }
  }
  for (let row = TASK - 1; row >= 0; row--) {
    for (let column = row + 1; column < TASK; column++)
      weights[row] -= gram[TASK * row + column] * weights[column];
    weights[row] /= gram[TASK * row + row];
  }
}

const DAMPING_SQUARED = 1e-3;
const MAX_ITERATIONS = 12;
const TOLERANCE = 1e-6;
/** The largest error that one iteration acts on, in metres and radians: further out the Jacobian is a poor guide. */
const MAX_SHIFT = 0.05;
const MAX_TURN = 0.3;

/** One damped least-squares step: the joint change with the given tool motion, over the joints that are free. */
function dampedStep(columns: number[][], motion: number[]): number[] {
  for (let i = 0; i < TASK; i++) {
    weights[i] = motion[i];
    for (let j = 0; j <= i; j++) {
      let sum = i === j ? DAMPING_SQUARED : 0;
      for (const column of columns) sum += column[i] * column[j];
      gram[TASK * i + j] = sum;
      gram[TASK * j + i] = sum;
    }
  }
  solve();
  return columns.map((column) => {
    let sum = 0;
    for (let i = 0; i < TASK; i++) sum += column[i] * weights[i];
    return sum;
  });
}

/** The Jacobian column of a joint that cannot move. */
const FROZEN = [0, 0, 0, 0, 0, 0];

/** Joint angles near `start` and within limits that bring the tool to `target`, or as near as they can. */
export function inverseKinematics(robot: RobotSpec, target: Pose, start: readonly number[]): number[] {
  const { links } = robot;
  let joints = [...start];
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const poses = linkPoses(robot, joints);
    const tool = compose(poses[links.length - 1], robot.tool);
    const shift = subtract(target.position, tool.position);
    const turn = rotationBetween(tool.orientation, target.orientation);
    if (length(shift) < TOLERANCE && length(turn) < TOLERANCE) break;
    const motion = [...limit(shift, MAX_SHIFT), ...limit(turn, MAX_TURN)];
    const columns = poses.map((link, i) => {
      const axis = rotate(link.orientation, links[i].axis);
      const sweep = cross(axis, subtract(tool.position, link.position));
      return [sweep[0], sweep[1], sweep[2], axis[0], axis[1], axis[2]];
    });
    let change = dampedStep(columns, motion);
    // A joint that pushes against its limit is taken out, so that the others make up for it.
    const stuck = joints.map((angle, i) => angle === (change[i] < 0 ? links[i].lower : links[i].upper));
    if (stuck.includes(true))
      change = dampedStep(
        columns.map((c, i) => (stuck[i] ? FROZEN : c)),
        motion,
      );
    joints = withinLimits(
      robot,
      joints.map((angle, i) => angle + change[i]),
    );
  }
  return joints;
}

/** The robot at rest at these joint angles, with its gripper open. */
export const restingState = (robot: RobotSpec, joints: readonly number[]): RobotState => ({
  joints: [...joints],
  hand: toolPose(robot, joints),
  opening: robot.gripper.maxOpening,
  gripper: OPEN,
  grasping: false,
});
