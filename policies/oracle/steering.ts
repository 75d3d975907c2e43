// Moves the hand to a target from above. It has no memory, so a network can learn it from what it sees.

import { type HandTarget, headingOf, orientationOf } from "../../scenes/grasp.ts";
import {
  add,
  clamp,
  length,
  limit,
  type Pose,
  rotationBetween,
  scale,
  subtract,
  type Vec3,
} from "../../sim/pose.ts";

export { headingOf };

/** The share of the error that one step removes, and the most that it moves, at 20 Hz. */
const GAIN = 0.4;
export const MAX_SHIFT = 0.02;
export const MAX_TURN = 0.12;
/** The hand stays this many times as high over the target as it is out of line. */
const FUNNEL_SLOPE = 4;
/** A radian of yaw counts as this many metres out of line. */
const TURN_WEIGHT = 0.04;
const TURN_TOLERANCE = 0.08;
const HEIGHT_TOLERANCE = 0.005;
/** A hand that is too low by the first moves sideways freely, and by the second not at all. */
const TOO_LOW = [0.02, 0.06];

export interface Motion {
  shift: Vec3;
  turn: Vec3;
}

export interface Approach {
  target: HandTarget;
  /** How far out of line the hand may be and still descend. */
  tolerance: number;
  /** The height at which it crosses the table. */
  travelHeight: number;
}

export const offLine = (hand: Pose, { position }: HandTarget): number =>
  Math.hypot(position[0] - hand.position[0], position[1] - hand.position[1]);

/** The rotation that gives the hand a target's tilt, at the yaw that it has. */
const tiltError = (hand: Pose, { tilt }: HandTarget): Vec3 =>
  rotationBetween(hand.orientation, orientationOf({ yaw: headingOf(hand), tilt }));

/** How far the hand is from being ready to descend, in metres. 0 once it is. */
export const misalignment = (hand: Pose, { target, tolerance }: Approach): number =>
  Math.max(0, offLine(hand, target) - tolerance) +
  TURN_WEIGHT * Math.max(0, Math.abs(target.yaw - headingOf(hand)) - TURN_TOLERANCE) +
  (target.tilt ? TURN_WEIGHT * Math.max(0, length(tiltError(hand, target)) - TURN_TOLERANCE) : 0);

export const arrived = (hand: Pose, approach: Approach): boolean =>
  misalignment(hand, approach) === 0 && hand.position[2] - approach.target.position[2] < HEIGHT_TOLERANCE;

/** One step straight toward a target. */
export function straightTo(hand: Pose, target: HandTarget): Motion {
  const [x, y, z] = scale(subtract(target.position, hand.position), GAIN);
  const yaw = headingOf(hand);
  const error = tiltError(hand, target);
  const [rollError, pitchError] = target.tilt ? limit(error, MAX_TURN / GAIN) : error;
  return {
    shift: add(limit([x, y, 0], MAX_SHIFT), [0, 0, clamp(z, -MAX_SHIFT, MAX_SHIFT)]),
    turn: [GAIN * rollError, GAIN * pitchError, clamp(GAIN * (target.yaw - yaw), -MAX_TURN, MAX_TURN)],
  };
}

/** One step of rising, crossing, and descending only as the hand lines up. */
export function funnelTo(hand: Pose, approach: Approach): Motion {
  const { target, travelHeight } = approach;
  const [x, y, z] = target.position;
  const height = Math.min(Math.max(travelHeight, z), z + FUNNEL_SLOPE * misalignment(hand, approach));
  const { shift, turn } = straightTo(hand, { ...target, position: [x, y, height] });
  const freedom = clamp((TOO_LOW[1] - (height - hand.position[2])) / (TOO_LOW[1] - TOO_LOW[0]), 0, 1);
  return {
    shift: [freedom * shift[0], freedom * shift[1], shift[2]],
    turn: target.tilt ? scale(turn, freedom) : [turn[0], turn[1], freedom * turn[2]],
  };
}
