// Gives a piece's large level faces all their contacts. Rapier takes contacts from only four corners of a face, so a
// cube would rock for ever on a mug's round floor. A pad is a flat pyramid under four corners, flush with the face.

import { add, cross, dot, ORIGIN, scale, subtract, UP, type Vec3 } from "../../../sim/pose.ts";
import { spanOf } from "../../../sim/shapes.ts";
import { best, distinct, type Hull, heightOver } from "./hull.ts";

/** The cosine of 2 degrees. Rapier takes triangles that differ by less for one face. */
const LEVEL = 0.9994;
/** Square metres. What lies on a smaller face has contacts with other pieces too. */
const LEAST_AREA = 4e-4;
const DEPTH = 0.001;
/** Anticlockwise. A face's furthest corners in these directions make an octagon, which three pads cover. */
const DIRECTIONS: Vec3[] = [
  [1, 0, 0],
  [1, 1, 0],
  [0, 1, 0],
  [-1, 1, 0],
  [-1, 0, 0],
  [-1, -1, 0],
  [0, -1, 0],
  [1, -1, 0],
];

const meanOf = (points: readonly Vec3[]): Vec3 => scale(points.reduce(add, ORIGIN), 1 / points.length);
const areaOf = ([first, ...others]: readonly Vec3[]): number =>
  others
    .slice(1)
    .reduce((sum, corner, i) => sum + cross(subtract(others[i], first), subtract(corner, first))[2] / 2, 0);

/** The corners of each pad. `pieces` are in the orientation in which the mesh rests. */
export function padsFor(pieces: readonly Hull[]): Vec3[][] {
  const [bottom] = spanOf(
    pieces.flatMap(({ points }) => points),
    UP,
  );
  const isBare = (point: Vec3, side: number): boolean =>
    side < 0 ? point[2] < bottom : pieces.every((piece) => heightOver(piece, point) > 0);
  return pieces.flatMap(({ faces }) =>
    [1, -1].flatMap((side) => {
      const all = distinct(faces.flatMap(({ corners, normal }) => (side * normal[2] > LEVEL ? corners : [])));
      if (all.length <= 4) return [];
      const outline = distinct(DIRECTIONS.map((direction) => best(all, (corner) => dot(corner, direction))));
      const outward = scale(UP, side * DEPTH);
      if (areaOf(outline) < LEAST_AREA || !isBare(add(meanOf(outline), outward), side)) return [];
      return [1, 3, 5]
        .map((from) => [outline[0], ...outline.slice(from, from + 3)])
        .filter((corners) => areaOf(corners) > LEAST_AREA / 10)
        .map((corners) => [...corners, subtract(meanOf(corners), outward)]);
    }),
  );
}
