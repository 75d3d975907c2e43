// Shortens a commanded move, so that the arm's links stop at the table and at fixtures, and only nudge loose objects.
// It does nothing until a link would touch something, so any other motion is that of an arm whose links are not solid.
import type { ActionSpace } from "../robot/action-spaces.ts";
import { clearPartOf, TEST_SPACING, waypoints } from "../robot/blocked-move.ts";
import type { RobotSpec } from "../robot/spec.ts";
import type { Rapier } from "./rapier.ts";
import { LINKS } from "./settings.ts";
import { type Gap, type Surroundings, speedOf } from "./surroundings.ts";

/** Between points this far apart, in metres, the arc of a link bulges by far less than `slowingGap`. */
const SEARCH_SPACING = 0.15;
/** However long a step is, it leaves this share of a gap, so that a link never arrives at full speed. */
const LEAST_KEPT = 0.25;

export interface Move {
  space: ActionSpace;
  /** The joint angles of the last command, of the arm as it stands, and of the new command. */
  commanded: readonly number[];
  measured: readonly number[];
  wanted: readonly number[];
  seconds: number;
  /** Whether the last step was guarded. */
  engaged: boolean;
}

/** A hand that presses on something is not where it was sent, and neither are the links. Both places must stay clear. */
const displacedBy =
  ({ commanded, measured }: Move) =>
  (joints: readonly number[]): number[] =>
    joints.map((angle, i) => measured[i] + (angle - commanded[i]));

/** Whether one of the `near` parts touches something in this step, if nothing is done. */
function wouldTouch(
  robot: RobotSpec,
  surroundings: Surroundings,
  move: Move,
  near: number[],
  held: Rapier.RigidBody[],
): boolean {
  const { commanded, measured, wanted, seconds } = move;
  const isHit = ({ part, body, gap, closing }: Gap): boolean =>
    gap < LINKS.fixedGap + (part === robot.links.length && held.includes(body) ? 0 : closing * seconds);
  const now = surroundings.gaps(measured, LINKS.fixedGap + surroundings.topSpeed * seconds, near);
  if ([...now.values()].some(isHit)) return true;
  return waypoints(robot, commanded, wanted, TEST_SPACING)
    .flatMap((joints) => [joints, displacedBy(move)(joints)])
    .some((joints) =>
      [...surroundings.gaps(joints, LINKS.fixedGap, near).values()].some(({ body }) => !held.includes(body)),
    );
}

/** The gap that a step must leave. What overlaps already may stay so, or the arm could never get free. */
function leastGap({ body }: Gap, before: number, seconds: number): number {
  const kept = Math.max(LEAST_KEPT, LINKS.halvingSeconds / (LINKS.halvingSeconds + seconds));
  const closest = Math.min(before, kept * before) - Math.min(LINKS.pushDepth, LINKS.pushSpeed * seconds);
  return Math.min(before, Math.max(closest, body.isDynamic() ? -LINKS.pushDepth : LINKS.fixedGap));
}

export interface GuardedMove {
  /** The joint angles to command, which are `wanted` itself if nothing is near. */
  joints: readonly number[];
  /** The parts that may touch something during the step, and the loose bodies that they may touch. */
  touching: number[];
  loose: Rapier.RigidBody[];
  /** For the next step's `Move`. */
  engaged: boolean;
}

/** `findHeld` gives the bodies that move with the hand, and so are never in the way. */
export function guardMove(
  robot: RobotSpec,
  surroundings: Surroundings,
  move: Move,
  findHeld: () => Rapier.RigidBody[],
): GuardedMove {
  const { space, commanded, measured, wanted, seconds, engaged } = move;
  const range = Math.max(LINKS.slowingGap, LINKS.contactGap + surroundings.topSpeed * seconds);
  const displaced = displacedBy(move);
  const way = [
    commanded,
    ...waypoints(robot, commanded, wanted, SEARCH_SPACING),
    measured,
    displaced(wanted),
  ];
  const near = surroundings.partsNear(way, range);
  const held = near.length > 0 ? findHeld() : [];
  if (near.length === 0 || !(engaged || wouldTouch(robot, surroundings, move, near, held)))
    return { joints: wanted, touching: [], loose: [], engaged: false };

  const before = [commanded, measured].map((joints) => surroundings.gaps(joints, range, near));
  // Once the move is blocked, it may leave the way that was searched.
  let parts: number[] | undefined = near;
  const isClear = (joints: readonly number[]): boolean => {
    const clear = [joints, displaced(joints)].every((angles, i) =>
      [...surroundings.gaps(angles, LINKS.slowingGap, parts)].every(([key, now]) => {
        const was = Math.min(before[i].get(key)?.gap ?? Infinity, LINKS.slowingGap);
        return held.includes(now.body) || now.gap >= leastGap(now, was, seconds);
      }),
    );
    if (!clear) parts = undefined;
    return clear;
  };
  const joints = clearPartOf(robot, space, commanded, wanted, isClear);
  const close = [...before[1].values(), ...surroundings.gaps(joints, range, parts).values()].filter(
    ({ body, gap }) => gap < LINKS.contactGap + (held.includes(body) ? 0 : speedOf(body) * seconds),
  );
  return {
    joints,
    touching: [...new Set(close.map(({ part }) => part))].sort((a, b) => a - b),
    loose: close.map(({ body }) => body).filter((body) => body.isDynamic()),
    engaged: joints !== wanted || close.length > 0,
  };
}
