// Covers a mesh with convex pieces. Rapier's V-HACD cuts it finely. Pieces that stand off the surface are then halved,
// and neighbours are joined while they stay near it.

import { convexPieces } from "../../../sim/open-world.ts";
import { AXES, add, dot, normalize, scale, type Vec3 } from "../../../sim/pose.ts";
import { spanOf } from "../../../sim/shapes.ts";
import { clipped } from "./clip.ts";
import {
  best,
  distinct,
  type Hull,
  hullOf,
  LEAST_THICKNESS,
  pointsOn,
  reducedHull,
  thickened,
} from "./hull.ts";
import { normalOf, type Surface } from "./surface.ts";

/** A piece may stand off the surface by this share of the longest side, or by `LEAST_TOLERANCE` metres. */
const TOLERANCE = 0.015;
const LEAST_TOLERANCE = 0.0015;
/** Each piece costs time in every step. Where this many do not suffice, the tolerance grows. */
const MAX_PIECES = 96;
const TOLERANCE_GROWTH = 1.2;
const MAX_HALVINGS = 5;
/** A piece drops the corners that stand out by less than this many metres, and has at most `MAX_CORNERS`. */
const CORNER_ERROR = 0.0003;
const MAX_CORNERS = 48;
/** A convex mesh's corners are its furthest points in directions on a grid this fine, and then any that those miss. */
const GRID = [-2, -1, 0, 1, 2];
const MAX_WHOLE_CORNERS = 128;

function wholeHull(points: readonly Vec3[], tolerance: number): Hull | undefined {
  const directions = GRID.flatMap((x) => GRID.flatMap((y) => GRID.map((z): Vec3 => [x, y, z])));
  const furthest = distinct(directions.map((direction) => best(points, (point) => dot(point, direction))));
  if (thickened(furthest) !== furthest) return undefined;
  const hull = reducedHull(points, tolerance, MAX_WHOLE_CORNERS, furthest);
  return { ...hull, points: distinct([...furthest, ...hull.points]) };
}

const standsOff = ({ faces }: Hull, surface: Surface, tolerance: number): boolean =>
  faces.some(({ corners }) => {
    for (const point of pointsOn(corners, 2 * tolerance))
      if (surface.isClearOf(point, tolerance)) return true;
    return false;
  });

/** None if the points lie on a line. */
function pieceAround(corners: Vec3[]): Hull[] {
  const points = thickened(corners);
  return points.length > 0 ? [reducedHull(points, CORNER_ERROR, MAX_CORNERS)] : [];
}

const inOrder = (a: Vec3, b: Vec3): number => a[0] - b[0] || a[1] - b[1] || a[2] - b[2];

/** Halves the polygons, along the axis that leaves the least volume, until no hull of them stands off. */
function halved(polygons: Vec3[][], surface: Surface, tolerance: number, halvingsLeft: number): Hull[] {
  const points = distinct(polygons.flat());
  const whole = pieceAround(points);
  if (halvingsLeft === 0 || !whole.some((hull) => standsOff(hull, surface, tolerance))) return whole;
  const splits = AXES.map((axis) => {
    const [least, most] = spanOf(points, axis);
    const halves = [1, -1].map((side) => clipped(polygons, scale(axis, side), (side * (least + most)) / 2));
    const hulls = halves.map((half) => thickened(distinct(half.flat()))).filter(({ length }) => length > 0);
    return { halves, span: most - least, volume: hulls.reduce((sum, each) => sum + hullOf(each).volume, 0) };
  });
  const longest = best(splits, ({ span }) => span).span;
  const { halves } = best(
    splits.filter(({ span }) => span > longest / 3),
    ({ volume }) => -volume,
  );
  return halves.flatMap((half) => halved(half, surface, tolerance, halvingsLeft - 1));
}

/** V-HACD judges by volume, so it leaves thin pieces that bridge a corner, as between a mug's floor and wall. */
function tightened(piece: Hull, triangles: Vec3[][], surface: Surface, tolerance: number): Hull[] {
  if (!standsOff(piece, surface, tolerance)) return [piece];
  const box = AXES.flatMap((axis) => [axis, scale(axis, -1)]).map((normal) => ({
    normal,
    offset: spanOf(piece.points, normal)[1],
  }));
  const within = [...box, ...piece.faces].reduce(
    (polygons, { normal, offset }) => clipped(polygons, normal, offset + CORNER_ERROR),
    triangles,
  );
  return halved(within, surface, tolerance, MAX_HALVINGS);
}

/** Joins neighbours, first those whose common hull adds the least volume. */
function joined(hulls: readonly Hull[], surface: Surface, tolerance: number): Hull[] {
  const pieces = new Map<Hull, [number, number][]>();
  let offers: { pair: Hull[]; hull: Hull; added: number }[] = [];
  const admit = (piece: Hull): void => {
    const spans = AXES.map((axis) => spanOf(piece.points, axis));
    for (const [other, others] of pieces) {
      if (
        spans.some(([least, most], i) => least > others[i][1] + tolerance || most < others[i][0] - tolerance)
      )
        continue;
      const hull = hullOf(distinct([...other.points, ...piece.points]));
      offers.push({ pair: [other, piece], hull, added: hull.volume - other.volume - piece.volume });
    }
    pieces.set(piece, spans);
  };
  hulls.forEach(admit);
  while (offers.length > 0) {
    const offer = best(offers, ({ added }) => -added);
    offers = offers.filter((other) => other !== offer);
    if (standsOff(offer.hull, surface, tolerance)) continue;
    for (const piece of offer.pair) pieces.delete(piece);
    offers = offers.filter(({ pair }) => pair.every((piece) => pieces.has(piece)));
    admit(offer.hull);
  }
  return [...pieces.keys()];
}

/** A flat sheet would give flat pieces, which Rapier drops. */
function withBack(triangle: Vec3[]): Vec3[][] {
  const shift = scale(normalize(normalOf(triangle)), -LEAST_THICKNESS);
  return shift.every(Number.isFinite) ? [triangle, triangle.map((corner) => add(corner, shift))] : [];
}

/** `points` are the mesh's vertices. A mesh that is convex, or nearly, is one piece. */
export function decompose(points: readonly Vec3[], surface: Surface, isSheet: boolean): Hull[] {
  const longest = Math.max(...AXES.map((axis) => spanOf(points, axis)).map(([least, most]) => most - least));
  let tolerance = Math.max(LEAST_TOLERANCE, TOLERANCE * longest);
  const whole = wholeHull(points, tolerance);
  if (!whole) throw new Error("it is too flat to collide");
  if (!standsOff(whole, surface, tolerance)) return [whole];
  const triangles = isSheet ? surface.triangles.flatMap(withBack) : surface.triangles;
  const coarse = convexPieces(triangles).flatMap((corners) => pieceAround(corners.sort(inOrder)));
  // A rough surface, such as wicker, would be halved into far more pieces than may be kept.
  while (coarse.filter((piece) => standsOff(piece, surface, tolerance)).length > MAX_PIECES / 2)
    tolerance *= TOLERANCE_GROWTH;
  let pieces = coarse.flatMap((piece) => tightened(piece, triangles, surface, tolerance));
  do {
    pieces = joined(pieces, surface, tolerance);
    tolerance *= TOLERANCE_GROWTH;
  } while (pieces.length > MAX_PIECES);
  return pieces.map((piece) => reducedHull(piece.points, CORNER_ERROR, MAX_CORNERS));
}
