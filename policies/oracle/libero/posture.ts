// Which poses of the hand the arm takes easily.
import { length, type Pose, rotationBetween, wrap, yawOf } from "../../../sim/pose.ts";
import { COLLISION_COST, pointing } from "./clearance.ts";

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
