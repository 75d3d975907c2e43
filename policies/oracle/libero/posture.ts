// Which poses of the hand the arm takes easily.
import {
  add,
  at,
  length,
  type Pose,
  rotationBetween,
  scale,
  subtract,
  UP,
  wrap,
  yawOf,
} from "../../../sim/pose.ts";
import { inverseKinematics, linkPoses, toolPose } from "../../../sim/robot/kinematics.ts";
import { box } from "../../../sim/shapes.ts";
import type { World } from "../../../sim/world.ts";
import type { Block } from "./blocks.ts";
import { COLLISION_COST, crampCost, pointing } from "./clearance.ts";

/** The last joint's range, less a margin, as the hand's yaw from the bearing of the arm. */
const YAW_RANGE = [-1.9, 2.6];
const TURN_COST = 0.35;
const TILT_COST = 0.8;
/** The hand turns the short way, which beyond this angle may be the way that the wrist cannot go. */
const LONGEST_TURN = 2.5;

/** The cost of bringing the hand from one pose to another. */
export function postureCost(from: Pose, to: Pose): number {
  const yaw = wrap(yawOf(to.orientation) - Math.atan2(to.position[1], to.position[0]));
  const turn = length(rotationBetween(from.orientation, to.orientation));
  const isAwkward = yaw < YAW_RANGE[0] || yaw > YAW_RANGE[1] || turn > LONGEST_TURN;
  return TURN_COST * turn + TILT_COST * (1 + pointing(to)[2]) + (isAwkward ? COLLISION_COST : 0);
}

/** A joint that is nearer to its limit than this, in radians, costs more the nearer it is. */
const JOINT_ROOM = 0.25;
const LIMIT_COST = 8;
/** Cubes of this side, at these shares of the way from the wrist to the elbow, stand for the forearm. */
const FOREARM = { side: 0.1, shares: [0, 0.25, 0.5] };
const [ELBOW, WRIST] = [3, 5];

/** The cost of the arm's joints being near their limits, and of the forearm being near obstacles, with the hand at a pose. */
export function armCost({ spec: { robot } }: World, hand: Pose, others: readonly Block[]): number {
  let joints = robot.home;
  for (let round = 0; round < 3; round++) joints = inverseKinematics(robot, hand, joints);
  if (length(subtract(toolPose(robot, joints).position, hand.position)) > 0.005) return COLLISION_COST;
  const room = Math.min(
    ...robot.links.map(({ lower, upper }, i) => Math.min(joints[i] - lower, upper - joints[i])),
  );
  const links = linkPoses(robot, joints);
  const { side, shares } = FOREARM;
  const forearm = shares.map((share) =>
    box(
      [side, side, side],
      add(scale(links[WRIST].position, 1 - share), scale(links[ELBOW].position, share)),
    ),
  );
  return LIMIT_COST * Math.max(0, JOINT_ROOM - room) + crampCost(forearm, at([0, 0, 0]), others, UP, 0) / 2;
}
