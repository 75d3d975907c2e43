// Finds the poses in which an object can be set down at a site.
import { add, at, length, ORIGIN, type Pose, type Quat, scale, UP, type Vec3 } from "../../../sim/pose.ts";
import type { Solid } from "../../../sim/shapes.ts";
import { type Block, blocksOf, bottomOf, enclosing, freeDistance } from "./blocks.ts";
import { COLLISION_COST, crampCost, DOWN } from "./clearance.ts";
import type { Site } from "./sites.ts";

export interface Resting {
  pose: Pose;
  cost: number;
}

/** An object is lowered from this far over the site's floor. Under a roof it slides in at the second height. */
const LOWERING = 0.3;
export const SLIDING_HEIGHT = 0.014;
/** How far the way into a site must be free. */
export const WAY_IN = 0.18;
/** Costs for each metre of resting away from the spot, and above the floor. */
const OFFSET_COST = 20;
const PERCH_COST = 40;
/** The origin stays this far inside the site. */
const EDGE = 0.008;
const STEPS = [0, -0.012, 0.012, -0.028, 0.028, -0.044, 0.044, -0.06, 0.06];
/** From the nearest. */
const OFFSETS = STEPS.flatMap((x) => STEPS.map((y): Vec3 => [x, y, 0])).sort((a, b) => length(a) - length(b));
const MOST_POSES = 6;

/** The best few poses in which solids with this orientation come to rest on the `others`. */
export function restingPoses(
  solids: readonly Solid[],
  orientation: Quat,
  site: Site,
  others: readonly Block[],
): Resting[] {
  const outline = blocksOf(solids, at(ORIGIN, orientation));
  const height = site.mouth ? SLIDING_HEIGHT : LOWERING;
  const rise = height - bottomOf(enclosing(outline));
  const isInside = (point: Vec3): boolean =>
    site.half.every((half, axis) => Math.abs(point[axis] - site.centre[axis]) <= half - EDGE);
  let best: Resting[] = [];
  for (const offset of OFFSETS) {
    const [point, offsetCost] = [add(site.spot, add(offset, [0, 0, rise])), OFFSET_COST * length(offset)];
    if (offsetCost >= (best[MOST_POSES - 1]?.cost ?? Infinity)) break;
    if (offsetCost > 0 && !isInside(point)) continue;
    const moved = outline.map((block) => ({ ...block, centre: add(block.centre, point) }));
    const drop = Math.min(height, freeDistance(moved, others, DOWN, height));
    const perchCost = drop === 0 ? COLLISION_COST : PERCH_COST * (height - drop);
    best.push({ pose: at(add(point, scale(DOWN, drop)), orientation), cost: offsetCost + perchCost });
    best = best.sort((a, b) => a.cost - b.cost).slice(0, MOST_POSES);
  }
  return best.map(({ pose, cost }) => {
    const raised = at(add(pose.position, [0, 0, 0.02]), orientation);
    return { pose, cost: cost + crampCost(solids, raised, others, site.mouth ?? UP, WAY_IN) };
  });
}
