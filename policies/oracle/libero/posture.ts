// Which poses of the hand the arm takes easily.
import {
  add,
  at,
  dot,
  length,
  type Pose,
  rotationBetween,
  scale,
  subtract,
  UP,
  type Vec3,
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

/** The Panda's shoulder is this high, and its wrist this far behind the tool point and this far in from the hand's axis. */
const SHOULDER: Vec3 = [0, 0, 0.333];
const WRIST_OFFSETS = [0.204, 0.088];
/** From the shoulder to the wrist. At 0.72 m the elbow is straight, and the controller cannot bend it again. */
const EASY_STRETCH = 0.665;
const STRETCH_COST = 70;

function stretchAt(hand: Pose): number {
  const [forward, [behind, inward]] = [pointing(hand), WRIST_OFFSETS];
  const reach = subtract(subtract(hand.position, scale(forward, behind)), SHOULDER);
  const along = dot(reach, forward);
  return Math.hypot(along, length(subtract(reach, scale(forward, along))) - inward);
}

/** The cost of bringing the hand from one pose to another. */
export function postureCost(from: Pose, to: Pose): number {
  const yaw = wrap(yawOf(to.orientation) - Math.atan2(to.position[1], to.position[0]));
  const turn = length(rotationBetween(from.orientation, to.orientation));
  const isAwkward = yaw < YAW_RANGE[0] || yaw > YAW_RANGE[1] || turn > LONGEST_TURN;
  const stretch = STRETCH_COST * Math.max(0, stretchAt(to) - EASY_STRETCH);
  return stretch + TURN_COST * turn + TILT_COST * (1 + pointing(to)[2]) + (isAwkward ? COLLISION_COST : 0);
}

/** A joint that is nearer to its limit than this, in radians, costs more the nearer it is. */
const JOINT_ROOM = 0.25;
/** At half a turn the wrist is straight, and the controller loses hold of the hand. */
const STRAIGHT_WRIST = 2.75;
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
  const crowding = Math.max(0, JOINT_ROOM - room) + Math.max(0, joints[WRIST] - STRAIGHT_WRIST);
  return LIMIT_COST * crowding + crampCost(forearm, at([0, 0, 0]), others, UP, 0) / 2;
}
