// Finds the inside of a resting mesh: the largest pool that water would form, if poured over it.

import { AXES, subtract, type Vec3 } from "../../../sim/pose.ts";
import { spanOf } from "../../../sim/shapes.ts";
import { circle, depthInside, rectangle } from "../../outline.ts";
import type { Region } from "../../scene.ts";
import { best, type Hull, pointsOn } from "./hull.ts";

/** The mesh is seen from above as squares with this side, in metres. */
const CELL = 0.002;
/** Metres. A pool that is shallower or narrower is a dent, which holds nothing. */
const LEAST_DEPTH = 0.003;
const LEAST_WIDTH = 0.02;
/** Under this share of a pool must be the mesh, and not the table, as it is within a ring. */
const LEAST_FLOORED = 0.5;
/** The floor is what lies within this many metres of the lowest point. */
const FLOOR_RISE = 0.002;
/** Metres. The centre of whatever lies in it is at least this far from its floor and its wall. */
const SMALLEST_RADIUS = 0.004;

/** Cells in rows along x, with an empty margin around the mesh. */
interface HeightMap {
  columns: number;
  corner: Vec3;
  /** The highest point in each cell. The table's is `corner[2]`. */
  heights: number[];
}

export interface Hollow {
  /** The middle of its opening, at height 0. */
  centre: Vec3;
  region: Region;
}

function heightMapOf(pieces: readonly Hull[]): HeightMap {
  const all = pieces.flatMap(({ points }) => points);
  const [x, y, z] = AXES.map((axis) => spanOf(all, axis));
  const corner: Vec3 = [x[0] - 2 * CELL, y[0] - 2 * CELL, z[0]];
  const [columns, rows] = [x, y].map(([least, most]) => Math.ceil((most - least) / CELL) + 5);
  const heights = Array<number>(columns * rows).fill(corner[2]);
  for (const { corners } of pieces.flatMap(({ faces }) => faces).filter(({ normal }) => normal[2] > 0)) {
    for (const point of pointsOn(corners, CELL / 2)) {
      const [column, row] = [0, 1].map((axis) => Math.floor((point[axis] - corner[axis]) / CELL));
      heights[row * columns + column] = Math.max(heights[row * columns + column], point[2]);
    }
  }
  return { columns, corner, heights };
}

const neighboursOf = ({ columns, heights }: HeightMap, cell: number): number[] =>
  [cell - 1, cell + 1, cell - columns, cell + columns].filter(
    (other) => other >= 0 && other < heights.length,
  );

/** How deep water stands over each cell. */
function waterDepths(map: HeightMap): number[] {
  // Each cell counts as high as its neighbours, so that no water runs out through a seam between two pieces.
  const walls = map.heights.map((height, cell) =>
    Math.max(height, ...neighboursOf(map, cell).map((other) => map.heights[other])),
  );
  const levels = walls.map((wall, cell) => (cell === 0 ? wall : Infinity));
  const lowered = new Set([0]);
  for (const cell of lowered) {
    lowered.delete(cell);
    for (const other of neighboursOf(map, cell)) {
      const level = Math.max(walls[other], levels[cell]);
      if (level >= levels[other]) continue;
      levels[other] = level;
      lowered.add(other);
    }
  }
  // The foot of a steep side is no pool, though it lies below its neighbours.
  const isUnder = (cell: number): boolean => levels[cell] > walls[cell];
  return levels.map((level, cell) =>
    isUnder(cell) || neighboursOf(map, cell).some(isUnder) ? level - map.heights[cell] : 0,
  );
}

function poolsOf(map: HeightMap, depths: readonly number[]): number[][] {
  const wet = new Set([...depths.keys()].filter((cell) => depths[cell] > LEAST_DEPTH / 2));
  const pools: number[][] = [];
  for (const first of wet) {
    const pool = [first];
    wet.delete(first);
    for (const cell of pool) pool.push(...neighboursOf(map, cell).filter((other) => wet.delete(other)));
    pools.push(pool);
  }
  return pools;
}

/** `pieces` are in the orientation in which the mesh rests. */
export function hollowOf(pieces: readonly Hull[]): Hollow | undefined {
  const map = heightMapOf(pieces);
  const { columns, corner, heights } = map;
  const depths = waterDepths(map);
  const pointOf = (cell: number): Vec3 => [
    corner[0] + CELL * ((cell % columns) + 0.5),
    corner[1] + CELL * (Math.floor(cell / columns) + 0.5),
    heights[cell],
  ];
  const isFloored = (cell: number): boolean => heights[cell] > corner[2];
  const pools = poolsOf(map, depths).filter(
    (cells) => cells.filter(isFloored).length > LEAST_FLOORED * cells.length,
  );
  if (pools.length === 0) return undefined;
  const pool = best(pools, (cells) => cells.reduce((sum, cell) => sum + depths[cell], 0));
  const points = pool.filter(isFloored).map(pointOf);
  const [x, y, [floor]] = AXES.map((axis) => spanOf(points, axis));
  const deepest = best(pool, (cell) => depths[cell]);
  const top = heights[deepest] + depths[deepest];
  const centre: Vec3 = [(x[0] + x[1]) / 2, (y[0] + y[1]) / 2, 0];
  const [depth, width] = [x, y].map(([least, most]) => most - least + CELL);
  if (top - floor < LEAST_DEPTH || Math.min(depth, width) < LEAST_WIDTH) return undefined;
  const fromCentre = (point: Vec3): number => Math.hypot(point[0] - centre[0], point[1] - centre[1]);
  const radius = fromCentre(best(points, fromCentre)) + CELL / 2;
  const isRound = Math.PI * radius * radius < depth * width;
  // The floor has the opening's outline, drawn in on every side until it has the floor's area.
  const area = CELL * CELL * points.filter((point) => point[2] < floor + FLOOR_RISE).length;
  const flatFlare = isRound
    ? radius - Math.sqrt(area / Math.PI)
    : (depth + width - Math.sqrt((depth - width) * (depth - width) + 4 * area)) / 4;
  // But a straight line from there to the rim cuts across a curved wall, and what lay behind it would not count as in.
  const opening = isRound ? circle(radius) : rectangle(depth, width);
  const flare = points.reduce(
    (least, point) => {
      const belowRim = (top - point[2] - SMALLEST_RADIUS) / (top - floor);
      const inset = Math.max(0, depthInside(opening, subtract(point, centre))) + SMALLEST_RADIUS;
      return belowRim > 0 ? Math.min(least, inset / belowRim) : least;
    },
    Math.max(0, flatFlare),
  );
  const outline = isRound ? circle(radius - flare) : rectangle(depth - 2 * flare, width - 2 * flare);
  return { centre, region: { outline, floor, top, flare } };
}
