// What the hand of an imported scene can run into, and how much room it has.
import { AXES, at, type Pose, rotate, scale, UP, type Vec3 } from "../../../sim/pose.ts";
import { box, extent, type Solid } from "../../../sim/shapes.ts";
import type { WorldSpec } from "../../../sim/spec.ts";
import type { World } from "../../../sim/world.ts";
import { type Block, blocksOf, freeDistance } from "./blocks.ts";

export const DOWN = scale(UP, -1);

/** Boxes around the colliders of robosuite's Panda hand and wrist, from the tool point. Fingers close along y. */
export const handSolids = (opening: number): Solid[] => [
  ...[-1, 1].flatMap((side) => [
    box([0.018, 0.014, 0.022], [0, side * (opening / 2 + 0.007), -0.002]),
    box([0.021, 0.024, 0.02], [0, side * (opening / 2 + 0.012), -0.023]),
  ]),
  box([0.044, 0.204, 0.03], [0, 0, -0.046]),
  box([0.062, 0.204, 0.04], [0, 0, -0.081]),
  box([0.09, 0.09, 0.16], [0, 0, -0.18]),
];

/** The way that the hand points. */
export const pointing = ({ orientation }: Pose): Vec3 => rotate(orientation, AXES[2]);

/** An imported table is not level with the robot's base. It is as high as the lowest loose object starts. */
export function tableHeight({ bodies }: WorldSpec): number {
  const loose = bodies.filter(({ mass, joint, solids }) => mass !== null && !joint && solids.length > 0);
  return loose.length > 0 ? Math.min(...loose.map(({ solids, pose }) => extent(solids, pose, UP)[0])) : 0;
}

export const bodyBlocks = ({ spec, state }: World, body: number): Block[] =>
  blocksOf(spec.bodies[body].solids, state.bodies[body]);

/** The table, and every body but the ignored ones. */
export const obstacles = (world: World, ignored: readonly number[] = []): Block[] => [
  ...blocksOf([box([4, 4, 1])], at([0, 0, tableHeight(world.spec) - 0.5])),
  ...world.spec.bodies.flatMap((_, body) => (ignored.includes(body) ? [] : bodyBlocks(world, body))),
];

/** What it costs a plan to have no more room than this, in metres. All costs are on the scale of a radian of turning. */
const ROOM_COSTS = [
  [0.016, 0],
  [0.008, 0.25],
  [0.003, 0.7],
  [0, 1.5],
  [-0.004, 4],
];
export const COLLISION_COST = 10;

/** The cost of the least room that solids have on a straight way from `pose`. */
export function crampCost(
  solids: readonly Solid[],
  pose: Pose,
  others: readonly Block[],
  direction: Vec3,
  range: number,
): number {
  const isFree = ([room]: number[]): boolean =>
    freeDistance(blocksOf(solids, pose, room), others, direction, range) === Infinity;
  return ROOM_COSTS.find(isFree)?.[1] ?? COLLISION_COST;
}
