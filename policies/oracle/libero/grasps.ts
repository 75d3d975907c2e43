// Finds where the fingers can pinch a body: across any of its boxes, be it a side, a rim or a handle.
import { closingAlong, type Pinch } from "../../../scenes/pinches.ts";
import {
  AXES,
  add,
  at,
  clamp,
  cross,
  dot,
  length,
  normalize,
  type Pose,
  rotate,
  scale,
  subtract,
  toWorld,
  type Vec3,
} from "../../../sim/pose.ts";
import { box } from "../../../sim/shapes.ts";
import { type Block, blocksOf, freeDistance, radiusAlong } from "./blocks.ts";
import { pointing } from "./clearance.ts";

export type Grasp = Pinch;

/** A box that is thicker than this leaves the open fingers no room to go around it. */
const WIDEST = 0.075;
/** How far beyond the near side of a box the tool point goes. The palm allows no more than the first. */
const DEPTHS = [0.024, 0.016, 0.009];
const SHALLOW_COST = 25;
/** A face that is further from upright than this sine is a top or a bottom. */
const STEEPEST_NORMAL = 0.8;
/** Each probe is one edge of a finger's pad. Where the two meet the body at different depths, it would twist. */
const PAD_EDGES = [-0.006, 0.006].map((x) => box([0.003, 0.001, 0.012], [x, 0, -0.003]));
const TWIST_COST = 120;
/** Grasps that differ by less than this, in metres and in the parts of a quaternion, count as one. */
const SAME = [0.006, 0.04];

/** The grasp that results when the open fingers close from about `hand`. Nothing, if they miss the body or cannot span it. */
export function pinch(body: readonly Block[], hand: Pose, opening: number): Grasp | undefined {
  const across = rotate(hand.orientation, AXES[1]);
  const [left, right] = [-1, 1].map((side) => {
    const edges = blocksOf(PAD_EDGES, at(toWorld(hand, [0, (side * opening) / 2, 0]), hand.orientation));
    return edges.map((edge) => freeDistance([edge], body, scale(across, -side), opening));
  });
  if ([...left, ...right].some((gap) => gap === 0 || gap === Infinity)) return undefined;
  const [leftGap, rightGap] = [Math.min(...left), Math.min(...right)];
  return {
    hand: at(add(hand.position, scale(across, (leftGap - rightGap) / 2)), hand.orientation),
    width: opening - leftGap - rightGap,
    cost: TWIST_COST * (Math.abs(left[0] - left[1]) + Math.abs(right[0] - right[1])),
  };
}

/** The point of a box's middle plane that is `depth` beyond its near side, and as near to `toward` as the box allows. */
function pointIn(block: Block, thin: number, forward: Vec3, depth: number, toward: Vec3): Vec3 {
  const [deep, wide] = [0, 1, 2]
    .filter((axis) => axis !== thin)
    .sort((a, b) => Math.abs(dot(block.axes[b], forward)) - Math.abs(dot(block.axes[a], forward)));
  const room = Math.max(0, block.half[wide] - 0.01);
  const aside = clamp(dot(subtract(toward, block.centre), block.axes[wide]), -room, room);
  const inward = (depth - radiusAlong(block, forward)) / dot(block.axes[deep], forward);
  return add(block.centre, add(scale(block.axes[wide], aside), scale(block.axes[deep], inward)));
}

/** Grasps from above, and with each of the `pitches`, as near to `toward` as each box allows. The tool point is not below `lowest`. Obstacles are not looked at. */
export function graspsOf(
  body: readonly Block[],
  opening: number,
  toward: Vec3,
  pitches: readonly number[] = [0],
  lowest = -Infinity,
): Grasp[] {
  const found = new Map<string, Grasp | undefined>();
  for (const block of body) {
    for (const [thin, normal] of block.axes.entries()) {
      if (2 * block.half[thin] > WIDEST || Math.abs(normal[2]) > STEEPEST_NORMAL) continue;
      const level = normalize([normal[0], normal[1], 0]);
      const slant = length(cross(level, normal));
      for (const orientation of [level, scale(level, -1)].flatMap((way) =>
        pitches.map((pitch) => closingAlong(way, pitch)),
      )) {
        for (const depth of DEPTHS) {
          const forward = pointing(at(toward, orientation));
          const deepest = pointIn(block, thin, forward, depth, toward);
          const raised = Math.max(0, lowest - deepest[2]);
          const position = add(deepest, [0, 0, raised]);
          const key = [
            ...position.map((each) => each / SAME[0]),
            ...orientation.map((each) => each / SAME[1]),
          ]
            .map(Math.round)
            .join();
          if (found.has(key)) continue;
          const grasp = pinch(body, at(position, orientation), opening);
          found.set(
            key,
            grasp && { ...grasp, cost: grasp.cost + SHALLOW_COST * (DEPTHS[0] - depth + raised) + slant },
          );
        }
      }
    }
  }
  return [...found.values()].flatMap((grasp) => grasp ?? []);
}
