// Taking hold, and letting go.
import { add, at, dot, length, type Pose, scale, subtract } from "../../../sim/pose.ts";
import { CLOSE, OPEN } from "../../../sim/robot/action-spaces.ts";
import type { World } from "../../../sim/world.ts";
import type { Move } from "../hand-controller.ts";
import { pointing } from "./clearance.ts";
import { misalignment, straightTo, travelTo } from "./travel.ts";

/** The fingers start to close this far short of the grasp, and go on while the hand is within the second distance. */
const CLOSING_RANGE = [0.006, 0.025];
/** Fingers that are this near to each other have missed. */
export const SHUT = 0.0025;
/** Fingers within this of their full opening are open enough to go around an object. */
const OPENING_SLACK = 0.012;
/** A hand that has moved less than this in each of so many steps is blocked. */
const BLOCKED_SHIFT = 0.0004;
const BLOCKED_STEPS = 5;
const BACK_OFF = 0.03;

/** Tells when the hand is not getting anywhere. Call `update` once in each step. */
export class StallWatch {
  #last: Pose | undefined;
  #steps = 0;

  update(hand: Pose): boolean {
    const isStill = this.#last && length(subtract(hand.position, this.#last.position)) < BLOCKED_SHIFT;
    this.#steps = isStill ? this.#steps + 1 : 0;
    this.#last = hand;
    return this.#steps >= BLOCKED_STEPS;
  }
}

/** Holds still while the fingers open, if they are still on something. Nothing, once the hand is free to move. */
export function lettingGo(world: World): Move | undefined {
  const { hand, opening } = world.state.robot;
  const isOn = world.fingerContacts().some((touched) => touched.length > 0);
  const isOpen = opening > world.spec.robot.gripper.maxOpening - 3 * OPENING_SLACK;
  return isOn && !isOpen ? straightTo(hand, hand, OPEN) : undefined;
}

/** One step of going to a grasp and closing the fingers there. A hand that is blocked just short of it closes where it is. */
export function takeHold(world: World, grasp: Pose, isBlocked: boolean): Move {
  const { hand, gripper, opening } = world.state.robot;
  const back = scale(pointing(grasp), -1);
  const offset = subtract(hand.position, grasp.position);
  const isNear = length(offset) < CLOSING_RANGE[1];
  if (gripper === CLOSE && opening > SHUT && isNear) return straightTo(hand, grasp, CLOSE);
  if (isNear && opening < world.spec.robot.gripper.maxOpening - OPENING_SLACK)
    return straightTo(hand, hand, OPEN);
  const isThere = misalignment(hand, grasp, back) === 0 && dot(offset, back) < CLOSING_RANGE[0];
  if (isThere || (isNear && isBlocked)) return straightTo(hand, grasp, CLOSE);
  // Friction holds a hand that has come down on something, until it backs off.
  if (isBlocked && misalignment(hand, grasp, back) < BACK_OFF && !lettingGo(world))
    return straightTo(
      hand,
      at(add(grasp.position, scale(back, dot(offset, back) + BACK_OFF)), grasp.orientation),
      OPEN,
    );
  return lettingGo(world) ?? travelTo(world, grasp, back, OPEN);
}
