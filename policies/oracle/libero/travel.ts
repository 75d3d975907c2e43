// Steers the hand to a pose: over what is in the way, and in along a line. It has no memory, so a network can learn it.
import { graspedBody } from "../../../scenes/places.ts";
import { FULL_STEP } from "../../../sim/mujoco/settings.ts";
import {
  add,
  at,
  clamp,
  dot,
  length,
  limit,
  type Pose,
  rotationBetween,
  scale,
  subtract,
  UP,
  type Vec3,
  yawOf,
} from "../../../sim/pose.ts";
import type { World } from "../../../sim/world.ts";
import type { Move } from "../hand-controller.ts";
import { type Block, blocksOf, bottomOf, enclosing, freeDistance, topOf } from "./blocks.ts";
import { bodyBlocks, handSolids, obstacles, pointing } from "./clearance.ts";

/** The share of the error that one step removes, and the most that it moves. */
const GAIN = 0.4;
const MAX_SHIFT = 0.95 * FULL_STEP[0];
const MAX_TURN = 0.075;
const TURN_GAIN = 0.3;
/** The hand stays this many times as far back from the target as it is out of line, up to the standoff. */
const FUNNEL_SLOPE = 5;
const STANDOFF = 0.07;
/** A radian counts as this many metres out of line. */
const TURN_WEIGHT = 0.08;
const TURN_TOLERANCE = 0.06;
const TOLERANCE = 0.004;
/** Within this of its line the hand no longer minds obstacles: the plan has found the line free. */
const NEAR_LINE = 0.012;
/** Room under the hand and its load, and beside them. */
const HEADROOM = 0.04;
const SIDE_ROOM = 0.012;
/** A hand that is this much too low does not move sideways at all. */
const TOO_LOW = 0.03;
const PATH_STEP = 0.02;

/** One step straight toward a pose, at a share of the full speed. */
export function straightTo(hand: Pose, target: Pose, gripper: number, pace = 1): Move {
  const [x, y, z] = scale(subtract(target.position, hand.position), GAIN);
  const most = pace * MAX_SHIFT;
  return {
    shift: add(limit([x, y, 0], most), [0, 0, clamp(z, -most, most)]),
    turn: limit(scale(rotationBetween(hand.orientation, target.orientation), TURN_GAIN), MAX_TURN),
    gripper,
    target: { position: target.position, yaw: yawOf(target.orientation) },
  };
}

/** How far the hand is from being ready to go in along the line that leads from `target` in the direction `back`. */
export function misalignment(hand: Pose, target: Pose, back: Vec3): number {
  const offset = subtract(hand.position, target.position);
  const aside = length(subtract(offset, scale(back, Math.max(-0.01, dot(offset, back)))));
  const turn = length(rotationBetween(hand.orientation, target.orientation));
  return Math.max(0, aside - TOLERANCE) + TURN_WEIGHT * Math.max(0, turn - TURN_TOLERANCE);
}

/** How far blocks must rise to pass over the others, once they have been moved sideways by `shift`. */
function riseOver(moving: readonly Block[], others: readonly Block[], shift: Vec3): number {
  let rise = -Infinity;
  for (const block of moving) {
    const isOver = ({ centre, bounds }: Block, axis: number): boolean =>
      Math.abs(block.centre[axis] + shift[axis] - centre[axis]) <
      block.bounds[axis] + bounds[axis] + SIDE_ROOM;
    for (const other of others)
      if (isOver(other, 0) && isOver(other, 1))
        rise = Math.max(rise, topOf(other) + HEADROOM - bottomOf(block));
  }
  return rise;
}

/** The hand and its load as they are, and all else. */
function movingAndFixed(world: World): [Block[], Block[]] {
  const { hand, opening } = world.state.robot;
  const held = graspedBody(world);
  const load = held === undefined || world.spec.bodies[held].joint ? [] : [held];
  const moving = [
    ...blocksOf(handSolids(opening), hand),
    ...load.map((body) => enclosing(bodyBlocks(world, body))),
  ];
  return [moving, obstacles(world, load)];
}

/** One step toward `target`, which the hand comes to from the direction `back`. */
export function travelTo(world: World, target: Pose, back: Vec3, gripper: number): Move {
  const { hand, opening } = world.state.robot;
  const off = misalignment(hand, target, back);
  const [x, y, z] = add(target.position, scale(back, Math.min(STANDOFF, FUNNEL_SLOPE * off)));
  const final = { target: straightTo(hand, target, gripper).target };
  if (off < NEAR_LINE) {
    const aim = at([x, y, z], target.orientation);
    const { shift, turn } = straightTo(hand, aim, gripper);
    return { shift, turn, gripper, ...final };
  }

  const [moving, fixed] = movingAndFixed(world);
  const way: Vec3 = [x - hand.position[0], y - hand.position[1], 0];
  const count = Math.ceil(length(way) / PATH_STEP) + 1;
  const rises = Array.from({ length: count + 1 }, (_, i) => riseOver(moving, fixed, scale(way, i / count)));
  const turn = length(rotationBetween(hand.orientation, target.orientation));
  const funnel =
    z + FUNNEL_SLOPE * Math.max(0, length(way) + TURN_WEIGHT * turn - NEAR_LINE) - hand.position[2];
  const rise = Math.max(z - hand.position[2], Math.min(funnel, Math.max(...rises)));
  // It climbs as fast as it crosses, so what is further off can wait.
  const urgent = Math.min(funnel, Math.max(...rises.map((each, i) => each - (length(way) * i) / count)));
  const freedom = clamp(1 - urgent / TOO_LOW, 0, 1);
  const move = straightTo(hand, at([x, y, hand.position[2] + rise], target.orientation), gripper);
  // A hand that has reached in sideways backs out before it rises.
  const isRoofed =
    urgent > 0 &&
    pointing(hand)[2] > -0.9 &&
    freeDistance(blocksOf(handSolids(opening), hand), fixed, UP, urgent) < Infinity;
  if (isRoofed && graspedBody(world) === undefined)
    return { shift: scale(pointing(hand), -MAX_SHIFT), turn: [0, 0, 0], gripper, ...final };
  return {
    shift: [freedom * move.shift[0], freedom * move.shift[1], move.shift[2]],
    turn: scale(move.turn, freedom),
    gripper,
    ...final,
  };
}

/** Gets the hand clear of all that is around it. */
export function withdraw(world: World, gripper: number): Move {
  const { hand } = world.state.robot;
  const [moving, fixed] = movingAndFixed(world);
  const rise = Math.max(0, riseOver(moving, fixed, [0, 0, 0]));
  return straightTo(hand, at(add(hand.position, scale(pointing(hand), -rise)), hand.orientation), gripper);
}
