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
const FUNNEL_SLOPE = 7;
export const STANDOFF = 0.07;
/** A radian counts as this many metres out of line. */
const TURN_WEIGHT = 0.08;
const TURN_TOLERANCE = 0.08;
const TOLERANCE = 0.004;
/** Within this of its line the hand no longer minds obstacles: the plan has found the line free. */
const NEAR_LINE = 0.012;
/** Room under the hand and its load, and beside them. */
const HEADROOM = 0.04;
const SIDE_ROOM = 0.012;
/** A hand that is this much too low does not move sideways at all. */
const TOO_LOW = 0.03;
const PATH_STEP = 0.02;
/** A hand that points down by less than this has reached in, and backs out the way it came. */
const SIDEWAYS = 0.75;
const WAYS_OUT = [0.012, 0.025, 0.05, 0.08, 0.12];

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

function loadOf(world: World): number[] {
  const held = graspedBody(world);
  return held === undefined || world.spec.bodies[held].joint ? [] : [held];
}

/** The hand and its load as they are, and all else. */
function movingAndFixed(world: World): [Block[], Block[]] {
  const { hand, opening } = world.state.robot;
  const load = loadOf(world);
  const moving = [
    ...blocksOf(handSolids(opening), hand),
    ...load.map((body) => enclosing(bodyBlocks(world, body))),
  ];
  return [moving, obstacles(world, load)];
}

/** A step sideways, if the hand or its load is under something, such as a handle or an open drawer, that keeps it from rising. */
function wayOut(world: World, fixed: readonly Block[], rise: number): Vec3 | undefined {
  const { hand, opening } = world.state.robot;
  const blocks = [
    ...blocksOf(handSolids(opening), hand),
    ...loadOf(world).flatMap((body) => bodyBlocks(world, body)),
  ];
  const isSideways = pointing(hand)[2] > -SIDEWAYS && loadOf(world).length === 0;
  if (isSideways && freeDistance(blocksOf(handSolids(opening), hand, SIDE_ROOM), fixed, UP, rise) < Infinity)
    return scale(pointing(hand), -MAX_SHIFT);
  // What it touches now is beside it or under it.
  const roof = fixed.filter((block) => {
    const gap = freeDistance(blocks, [block], UP, rise + HEADROOM);
    return gap > 0 && gap < Infinity;
  });
  if (roof.length === 0) return undefined;
  const [backX, backY] = scale(pointing(hand), -1);
  const bearings = [0, 1, -1, 2, -2, 3, -3, 4].map((i) => Math.atan2(backY, backX) + (i * Math.PI) / 4);
  const walls = fixed.filter((block) => freeDistance(blocks, [block], UP, 0) > 0);
  for (const distance of WAYS_OUT) {
    for (const bearing of bearings) {
      const direction: Vec3 = [Math.cos(bearing), Math.sin(bearing), 0];
      const moved = blocks.map((block) => ({
        ...block,
        centre: add(block.centre, scale(direction, distance)),
      }));
      if (freeDistance(moved, roof, UP, rise + HEADROOM) < Infinity) continue;
      if (freeDistance(blocks, walls, direction, distance) < Infinity) continue;
      const climb = Math.min(MAX_SHIFT, GAIN * Math.max(0, freeDistance(blocks, roof, UP, 1) - SIDE_ROOM));
      return add(scale(direction, Math.min(MAX_SHIFT, distance / 2)), [0, 0, climb / 2]);
    }
  }
  return undefined;
}

/** One step toward `target`, which the hand comes to from the direction `back`. It may be `slack` further out of line than usual. */
export function travelTo(
  world: World,
  target: Pose,
  back: Vec3,
  gripper: number,
  { slack = 0, standoff = STANDOFF } = {},
): Move {
  const { hand } = world.state.robot;
  const off = Math.max(0, misalignment(hand, target, back) - slack);
  const [x, y, z] = add(
    target.position,
    scale(back, Math.min(standoff, (standoff / STANDOFF) * FUNNEL_SLOPE * off)),
  );
  const final = { target: straightTo(hand, target, gripper).target };
  if (off < NEAR_LINE) {
    // It waits to line up, and does not back off again: at full stretch the arm would swing for ever.
    const depth = Math.max(0, dot(subtract(hand.position, target.position), back));
    const aim = at(
      add(target.position, scale(back, Math.min(depth, FUNNEL_SLOPE * off))),
      target.orientation,
    );
    return { ...straightTo(hand, aim, gripper), ...final };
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
  const aside = urgent > 0 ? wayOut(world, fixed, urgent) : undefined;
  if (aside) return { shift: aside, turn: [0, 0, 0], gripper, ...final };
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
