// Convex hulls of points: their faces, their mass, and smaller sets of corners.

import { Vector3 } from "three";
import { ConvexHull } from "three/addons/math/ConvexHull.js";
import { add, cross, dot, length, normalize, ORIGIN, scale, subtract, type Vec3 } from "../../../sim/pose.ts";
import { spanOf } from "../../../sim/shapes.ts";

export interface Face {
  corners: Vec3[];
  /** It points out. A point's height over the face is its product with this, less `offset`. */
  normal: Vec3;
  offset: number;
}

export interface Hull {
  points: Vec3[];
  faces: Face[];
  volume: number;
  /** Of its volume. */
  centre: Vec3;
}

/** Metres. A sheet is made this thick, as a hull needs a volume. */
export const LEAST_THICKNESS = 0.001;

export const distinct = (points: readonly Vec3[]): Vec3[] => [
  ...new Map(points.map((point) => [point.join(), point])).values(),
];

/** The first of those with the highest score. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item {
  let [found, most] = [items[0], -Infinity];
  for (const item of items) {
    const each = score(item);
    if (each > most) [found, most] = [item, each];
  }
  return found;
}

/** Four of the points that lie far apart, and the normal of the first three's plane. */
function simplexOf(points: readonly Vec3[]): { corners: Vec3[]; normal: Vec3 } {
  const a = best(points, (point) => length(subtract(point, points[0])));
  const b = best(points, (point) => length(subtract(point, a)));
  const normalWith = (point: Vec3): Vec3 => cross(subtract(b, a), subtract(point, a));
  const c = best(points, (point) => length(normalWith(point)));
  const d = best(points, (point) => Math.abs(dot(subtract(point, a), normalWith(c))));
  return { corners: [a, b, c, d], normal: normalize(normalWith(c)) };
}

/** The points, with a copy to each side if they lie in a plane. None if they lie on a line. */
export function thickened(points: Vec3[]): Vec3[] {
  if (points.length < 3) return [];
  const { normal } = simplexOf(points);
  const [least, most] = spanOf(points, normal);
  if (Number.isNaN(least)) return [];
  if (most - least > LEAST_THICKNESS / 4) return points;
  return points.flatMap((point) =>
    [-0.5, 0.5].map((side) => add(point, scale(normal, side * LEAST_THICKNESS))),
  );
}

/** The centre of several volumes. */
export function centreOf(parts: readonly Pick<Hull, "centre" | "volume">[]): Vec3 {
  const whole = parts.reduce((sum, { volume }) => sum + volume, 0);
  return parts.reduce((sum, { centre, volume }) => add(sum, scale(centre, volume / whole)), ORIGIN);
}

/** The points must not lie in a plane. */
export function hullOf(points: readonly Vec3[]): Hull {
  const vectors = new Map(points.map((point) => [new Vector3(...point), point]));
  const faces = new ConvexHull().setFromPoints([...vectors.keys()]).faces.map(
    ({ edge, normal, constant }): Face => ({
      corners: [edge, edge.next, edge.prev].map((side) => vectors.get(side.head().point) ?? ORIGIN),
      normal: normal.toArray(),
      offset: constant,
    }),
  );
  const [apex] = points;
  const pyramids = faces.map(({ corners }) => {
    const [a, b, c] = corners.map((corner) => subtract(corner, apex));
    return { volume: dot(a, cross(b, c)) / 6, centre: add(apex, scale(add(add(a, b), c), 1 / 4)) };
  });
  const used = new Set(faces.flatMap(({ corners }) => corners));
  return {
    points: points.filter((point) => used.has(point)),
    faces,
    volume: pyramids.reduce((sum, { volume }) => sum + volume, 0),
    centre: centreOf(pyramids),
  };
}

/** How far a point is beyond the planes of a hull's faces. Negative inside. */
export const heightOver = ({ faces }: Hull, point: Vec3): number =>
  faces.reduce((most, { normal, offset }) => Math.max(most, dot(normal, point) - offset), -Infinity);

/** Adds the furthest of `points` to `chosen` until all are within `error` of the hull, or it has `most` corners. */
export function reducedHull(
  points: readonly Vec3[],
  error: number,
  most: number,
  chosen = simplexOf(points).corners,
): Hull {
  let hull = hullOf(chosen);
  for (let left = points; hull.points.length < most; ) {
    const heights = new Map(left.map((point) => [point, heightOver(hull, point)]));
    left = left.filter((point) => (heights.get(point) ?? 0) > error);
    if (left.length === 0) break;
    const furthest = best(left, (point) => heights.get(point) ?? 0);
    left = left.filter((point) => point !== furthest);
    hull = hullOf([...hull.points, furthest]);
  }
  return hull;
}

/** Points on a triangle, with its corners, that are at most `spacing` apart along its sides. */
export function* pointsOn([a, b, c]: readonly Vec3[], spacing: number): Generator<Vec3> {
  const between = (from: Vec3, to: Vec3, share: number): Vec3 => add(from, scale(subtract(to, from), share));
  const rows = Math.ceil(Math.max(length(subtract(b, a)), length(subtract(c, a))) / spacing) || 1;
  for (let row = 0; row <= rows; row++) {
    const [from, to] = [between(a, b, row / rows), between(a, c, row / rows)];
    const steps = Math.ceil(length(subtract(to, from)) / spacing);
    for (let step = 0; step <= steps; step++) yield between(from, to, step / (steps || 1));
  }
}
