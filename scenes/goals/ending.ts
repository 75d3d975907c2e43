// When an episode in which every goal is achieved may end.

import { AXES, dot, length, subtract, toWorld } from "../../sim/pose.ts";
import { CLOSE } from "../../sim/robot/action-spaces.ts";
import { extent } from "../../sim/shapes.ts";
import type { WorldState } from "../../sim/spec.ts";
import type { WorldView } from "../places.ts";
import { leastOf, type Scene } from "../scene.ts";
import { KEEPING_REASONS } from "./clauses.ts";
import { isFinal } from "./pools.ts";
import { LONGEST_RUN_ON_SECONDS, RUN_ON_SECONDS, stepsIn } from "./timing.ts";
import type { GoalState, GoalTracker } from "./tracker.ts";
import { endsInHand } from "./verbs/index.ts";
import { forbiddenButtons } from "./verbs/press.ts";

/** A world, with the state of its goals. */
export interface GoalSnapshot {
  scene: Scene;
  world: WorldView;
  tracker: GoalTracker;
  goals: GoalState;
}

/** The hand is still busy if it has moved this far within the last half of `RUN_ON_SECONDS`. */
const BUSY_DISTANCE = 0.02;
/** An object is between the fingers while the point between their tips is this near to the box around it. */
const FINGER_REACH = 0.01;

/** Whether going on could spoil a success: some of a group are not asked for, or an object or a button is excluded. */
const canBeSpoiled = (scene: Scene): boolean =>
  scene.exclusions.length > 0 ||
  forbiddenButtons(scene).length > 0 ||
  scene.goals.some(
    (goal) =>
      !leastOf(goal) &&
      !endsInHand(goal) &&
      goal.objects.length > scene.goals.filter((other) => other.objects[0] === goal.objects[0]).length,
  );

function isBusy({ world }: GoalSnapshot, past: readonly WorldState[]): boolean {
  const { hand, gripper } = world.state.robot;
  const recent = past.slice(-stepsIn(RUN_ON_SECONDS / 2, world.controlHz));
  const moved = ({ robot }: WorldState): number => length(subtract(robot.hand.position, hand.position));
  return gripper === CLOSE || recent.some((state) => moved(state) > BUSY_DISTANCE);
}

function isBetweenFingers({ scene, world }: GoalSnapshot, object: number): boolean {
  const {
    body,
    movingParts: [part],
  } = scene.objects[object];
  const { robot, bodies } = world.state;
  // The box around an open lid or drawer is mostly air.
  if (part)
    return length(subtract(toWorld(bodies[part.body], part.handle), robot.hand.position)) < 2 * FINGER_REACH;
  return AXES.every((axis) => {
    const [least, most] = extent(world.spec.bodies[body].solids, bodies[body], axis);
    const hand = dot(robot.hand.position, axis);
    return hand > least - FINGER_REACH && hand < most + FINGER_REACH;
  });
}

/** Whether a goal's object has left its place too recently to count yet, or could be taken back by closing the fingers. */
function isInDoubt(snapshot: GoalSnapshot): boolean {
  const { tracker, goals } = snapshot;
  return tracker.slots.some((slot, goal) => {
    if (!isFinal(slot)) return false;
    if (!KEEPING_REASONS.includes(goals.verdicts[goal].reason)) return true;
    const { object } = tracker.statuses(goals, goal)[slot.rank];
    return !endsInHand(slot.pool.goal) && isBetweenFingers(snapshot, object);
  });
}

/**
 * `achievedFor` is the number of steps since the last goal was achieved. A policy that would move every cube must not
 * pass for one that counts, nor one that takes its object back for one that leaves it, only because it was stopped in time.
 */
export function shouldContinue(
  snapshot: GoalSnapshot,
  past: readonly WorldState[],
  achievedFor: number,
): boolean {
  const { scene, world } = snapshot;
  if (achievedFor <= stepsIn(RUN_ON_SECONDS, world.controlHz)) return true;
  if (achievedFor > stepsIn(LONGEST_RUN_ON_SECONDS, world.controlHz)) return false;
  return (canBeSpoiled(scene) && isBusy(snapshot, past)) || isInDoubt(snapshot);
}
