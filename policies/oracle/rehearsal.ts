// Plays an approach through with kinematics alone, to see what it would do to the arm's posture.

import { add, at, fromRotationVector, length, multiply, scale, subtract } from "../../sim/pose.ts";
import { inverseKinematics, toolPose } from "../../sim/robot/kinematics.ts";
import type { World } from "../../sim/world.ts";
import { type Approach, arrived, funnelTo } from "./steering.ts";

/** Each step of a rehearsal stands for this many of the hand's. */
const STRIDE = 2;
const MOST_STEPS = 40;
/** The arm has lost its way once the hand is this far from where it was sent, in metres. */
const ASTRAY = 0.005;
/** A joint is strained within this many radians of a limit, and at the limit that counts as this many radians of turning. */
const LIMIT_ROOM = 0.3;
const LIMIT_COST = 4;

/**
 * How far the joints turn in all on the way to a target, in radians, with more for each that comes near a limit. Infinity,
 * if the hand does not get there. A pose can be within reach and still be bad: a wrist that straightens on the way to it
 * swings the whole arm around, and the arm stays so.
 */
export function strainOf({ spec: { robot }, state }: World, approach: Approach): number {
  let { joints, hand } = state.robot;
  let [turned, leastRoom] = [0, LIMIT_ROOM];
  for (let step = 0; step < MOST_STEPS; step++) {
    if (arrived(hand, approach)) return turned + LIMIT_COST * (1 - leastRoom / LIMIT_ROOM);
    const { shift, turn } = funnelTo(hand, approach);
    const sent = at(
      add(hand.position, scale(shift, STRIDE)),
      multiply(fromRotationVector(scale(turn, STRIDE)), hand.orientation),
    );
    const next = inverseKinematics(robot, sent, joints);
    hand = toolPose(robot, next);
    if (length(subtract(hand.position, sent.position)) > ASTRAY) break;
    for (const [i, { lower, upper }] of robot.links.entries()) {
      turned += Math.abs(next[i] - joints[i]);
      leastRoom = Math.min(leastRoom, next[i] - lower, upper - next[i]);
    }
    joints = next;
  }
  return Infinity;
}
