// Paths of a leaning hand, and whether the arm can follow them. An arm with a spare joint comes back from a loop in
// another posture, often against a limit. So the hand crosses the table upright, and leans and straightens on the spot.
import {
  add,
  at,
  displace,
  length,
  multiply,
  type Pose,
  pointingDown,
  rotate,
  rotationBetween,
  scale,
  subtract,
  UP,
} from "../../sim/pose.ts";
import { inverseKinematics, toolPose } from "../../sim/robot/kinematics.ts";
import type { RobotSpec } from "../../sim/robot/spec.ts";
import { headingOf } from "../grasp.ts";
import { rotationToUp } from "../lying.ts";

/** About the height at which the hand crosses the table. */
export const USUAL_TRAVEL_HEIGHT = 0.19;
/** A larger turn about the vertical is made in two, since the shortest way round could go through the wrist's limit. */
const LARGEST_TURN = 2.5;
/** Metres and radians: one step of a rehearsal, and how far from a pose it may end. */
const STRIDE = { position: 0.05, angle: 0.3 };
/** Near a singularity a joint turns by more than this in one stride, and the real arm strays from its path. */
const LARGEST_JUMP = 0.75;
const TOLERANCE = { position: 0.002, angle: 0.02 };

export const atHeight = ({ position: [x, y], orientation }: Pose, z: number): Pose =>
  at([x, y, z], orientation);

/** The hand pointing straight down, by the least rotation. */
export const upright = ({ position, orientation }: Pose): Pose =>
  at(position, multiply(rotationToUp(scale(rotate(orientation, UP), -1)), orientation));

/** The poses that take the hand up to `height`, across the table, and to just over `to`. */
export function crossing(from: Pose, to: Pose, height: number): Pose[] {
  const risen = atHeight(from, Math.max(height, from.position[2]));
  const over = atHeight(to, height);
  const [start, end] = [upright(risen), upright(over)];
  const [first, last] = [headingOf(start), headingOf(end)];
  const halfway = at(scale(add(start.position, end.position), 0.5), pointingDown((first + last) / 2));
  return [risen, start, ...(Math.abs(last - first) > LARGEST_TURN ? [halfway] : []), end, over];
}

const errors = (from: Pose, to: Pose, unit: typeof STRIDE): number =>
  Math.max(
    length(subtract(to.position, from.position)) / unit.position,
    length(rotationBetween(from.orientation, to.orientation)) / unit.angle,
  );

export interface Posture {
  joints: readonly number[];
  /** The radians that the joints had to spare at the last two poses, or less if the path was near a singularity. */
  room: number;
}

/** Takes the hand straight through some poses, by kinematics alone. Nothing, if it misses one. */
export function rehearse(
  robot: RobotSpec,
  start: readonly number[],
  poses: readonly Pose[],
): Posture | undefined {
  let [joints, rooms, jump] = [start, [Infinity], 0];
  for (const pose of poses) {
    const from = toolPose(robot, joints);
    const shift = subtract(pose.position, from.position);
    const turn = rotationBetween(from.orientation, pose.orientation);
    const steps = Math.ceil(errors(from, pose, STRIDE));
    for (let step = 1; step <= steps; step++) {
      const before = joints;
      const target = displace(from, scale(shift, step / steps), scale(turn, step / steps));
      joints = inverseKinematics(robot, target, before);
      jump = Math.max(jump, ...joints.map((angle, i) => Math.abs(angle - before[i])));
    }
    if (errors(toolPose(robot, joints), pose, TOLERANCE) > 1) return undefined;
    const spare = robot.links.map(({ lower, upper }, i) => Math.min(joints[i] - lower, upper - joints[i]));
    rooms = [rooms[rooms.length - 1], Math.min(...spare)];
  }
  return { joints, room: Math.min(...rooms, LARGEST_JUMP - jump) };
}

/** Rehearses going from some joint angles to a pose, by way of `crossing`. */
export const rehearseReach = (robot: RobotSpec, joints: readonly number[], to: Pose): Posture | undefined =>
  rehearse(robot, joints, [...crossing(toolPose(robot, joints), to, USUAL_TRAVEL_HEIGHT), to]);
