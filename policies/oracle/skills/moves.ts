// Moves of a hand at any angle, for the skills that make their own approach. Each is a generator with one `Move` a step.

import { atHeight, crossing } from "../../../scenes/contact/paths.ts";
import { stepsIn } from "../../../scenes/goals/timing.ts";
import type { SceneObject } from "../../../scenes/scene.ts";
import { add, at, length, limit, type Pose, rotationBetween, scale, subtract } from "../../../sim/pose.ts";
import type { World } from "../../../sim/world.ts";
import type { ResolvedDirective } from "../directive.ts";
import type { Move } from "../hand-controller.ts";
import { headingOf, MAX_SHIFT, MAX_TURN } from "../steering.ts";
import type { ControlContext, Controller } from "./skill.ts";

export type Moves = Generator<Move, void>;
export type MoveContext = Pick<ControlContext, "simulation" | "hand">;

/** The share of the error that one step removes, at 20 Hz. */
const GAIN = 0.5;
/** Metres and radians from a pose that the hand must get to, and from one that it only passes. */
const EXACT = { position: 0.002, angle: 0.02 };
export const ROUGH = { position: 0.015, angle: 0.15 };
/** A hand that has not got there by then is blocked. */
const PATIENCE_SECONDS = 3;

interface Pace {
  tolerance?: typeof EXACT;
  /** The most that one step moves it, in metres. */
  shift?: number;
  seconds?: number;
}

/** One step straight toward a pose. */
export function stepTo({ state }: World, pose: Pose, gripper: number, shift = MAX_SHIFT): Move {
  const { position, orientation } = state.robot.hand;
  return {
    shift: limit(scale(subtract(pose.position, position), GAIN), shift),
    turn: limit(scale(rotationBetween(orientation, pose.orientation), GAIN), MAX_TURN),
    gripper,
    target: { position: pose.position, yaw: headingOf(pose) },
  };
}

/** Goes straight to a pose, or for as long as that should take. */
export function* goTo(world: World, pose: Pose, gripper: number, pace: Pace = {}): Moves {
  const { tolerance = EXACT, shift, seconds = PATIENCE_SECONDS } = pace;
  for (let step = 0; step < stepsIn(seconds, world.controlHz); step++) {
    const { position, orientation } = world.state.robot.hand;
    const isThere =
      length(subtract(position, pose.position)) < tolerance.position &&
      length(rotationBetween(orientation, pose.orientation)) < tolerance.angle;
    if (isThere) return;
    yield stepTo(world, pose, gripper, shift);
  }
}

/** Stays at a pose for a time, as the fingers need. */
export function* stay(world: World, pose: Pose, gripper: number, seconds: number): Moves {
  for (let step = 0; step < stepsIn(seconds, world.controlHz); step++) yield stepTo(world, pose, gripper);
}

export const raised = ({ position, orientation }: Pose, metres: number): Pose =>
  at(add(position, [0, 0, metres]), orientation);

/** The height at which the hand crosses the table. */
const travelHeight = ({ hand }: MoveContext): number => hand.withdraw().target.position[2];

/** Goes straight up to that height, at the angle that it has. */
export function* rise(context: MoveContext, gripper: number): Moves {
  const { world } = context.simulation;
  const [{ hand }, height] = [world.state.robot, travelHeight(context)];
  if (hand.position[2] < height) yield* goTo(world, atHeight(hand, height), gripper, { tolerance: ROUGH });
}

/** A hand this far over its pose is lined up before it goes on, in metres. */
const HOVER = 0.06;

/** Rises, and crosses the table to above a pose. */
export function* crossTo(context: MoveContext, pose: Pose, gripper: number): Moves {
  const { world } = context.simulation;
  for (const each of crossing(world.state.robot.hand, pose, travelHeight(context)))
    yield* goTo(world, each, gripper, { tolerance: ROUGH });
}

/** Crosses the table, and comes straight down to a pose. */
export function* comeDownTo(context: ControlContext, pose: Pose, gripper: number): Moves {
  const { world } = context.simulation;
  yield* crossTo(context, pose, gripper);
  yield* goTo(world, raised(pose, HOVER), gripper, { tolerance: { ...ROUGH, position: 0.01 } });
  yield* goTo(world, pose, gripper, { seconds: 1 });
}

/**
 * Makes one attempt after another at the directive's object. An attempt with no moves has nothing to do, and the hand
 * withdraws. New marks do not interrupt an attempt.
 */
export function attempts(
  { hand }: ControlContext,
  attempt: (object: SceneObject, directive: ResolvedDirective) => Moves,
): Controller {
  let moves: Moves | undefined;
  return {
    move(directive) {
      let next = moves?.next();
      if (!next || next.done) {
        moves = attempt(directive.object, directive);
        next = moves.next();
      }
      return next.done ? hand.withdraw() : next.value;
    },
  };
}
