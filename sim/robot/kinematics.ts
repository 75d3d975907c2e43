import {
  aboutAxis,
  at,
  clamp,
  compose,
  cross,
  length,
  limit,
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

/** The world pose of each link. */
export function linkPoses({ links }: RobotSpec, joints: readonly number[]): Pose[] {
  let pose = BASE;
  return links.map(({ origin, axis }, i) => {
    pose = compose(pose, compose(origin, { position: ORIGIN, orientation: aboutAxis(axis, joints[i]) }));
    return pose;
  });
}

export const toolPose = (robot: RobotSpec, joints: readonly number[]): Pose =>
  compose(linkPoses(robot, joints)[robot.links.length - 1], robot.tool);

export const withinLimits = ({ links }: RobotSpec, joints: readonly number[]): number[] =>
  joints.map((angle, i) => clamp(angle, links[i].lower, links[i].upper));

/** Solves A x = b for a symmetric positive-definite A, by elimination in place. */
function solve(a: number[][], b: number[]): number[] {
  const n = b.length;
  for (let pivot = 0; pivot < n; pivot++) {
    for (let row = pivot + 1; row < n; row++) {
      const factor = a[row][pivot] / a[pivot][pivot];
      for (let column = pivot; column < n; column++) a[row][column] -= factor * a[pivot][column];
      b[row] -= factor * b[pivot];
    }
  }
  for (let row = n - 1; row >= 0; row--) {
    for (let column = row + 1; column < n; column++) b[row] -= a[row][column] * b[column];
    b[row] /= a[row][row];
  }
  return b;
}

const DAMPING_SQUARED = 1e-3;
const MAX_ITERATIONS = 12;
const TOLERANCE = 1e-6;
/** The largest error that one iteration acts on, in metres and radians: further out the Jacobian is a poor guide. */
const MAX_SHIFT = 0.05;
const MAX_TURN = 0.3;

/** One damped least-squares step: the joint change with the given tool motion, over the joints that are free. */
function dampedStep(columns: number[][], motion: number[]): number[] {
  const gram = motion.map((_, i) =>
    motion.map((_, j) => columns.reduce((sum, c) => sum + c[i] * c[j], i === j ? DAMPING_SQUARED : 0)),
  );
  const weights = solve(gram, [...motion]);
  return columns.map((column) => column.reduce((sum, value, i) => sum + value * weights[i], 0));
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
      return [...cross(axis, subtract(tool.position, link.position)), ...axis];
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
