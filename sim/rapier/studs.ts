// Gives a hull a contact at each corner that touches.
//
// Rapier takes a hull's contacts from one face, and from at most four corners of that. A scan stands on corners of
// several small faces, so it would topple from one face to the next, gain energy each time, and drift. A stud, a tiny ball in
// each corner has a contact of its own, whichever side is down.
import { at, compose, type Vec3 } from "../pose.ts";
import { boundsOf, type Solid } from "../shapes.ts";

/** Metres. A stud is sunk into the hull, and never stands out by more than this. */
const STUD_RADIUS = 0.0005;

/** For a body that is one hull, as a mesh is. The hulls of a dish have four-cornered faces, and need none. */
export function studsFor(solids: readonly Solid[]): Solid[] {
  if (solids.length !== 1) return [];
  const [{ shape, pose }] = solids;
  if (shape.type !== "hull") return [];
  const bounds = boundsOf(shape);
  // The corners shrink toward the middle, so that the studs fill the same bounding box as the hull.
  const sunk = (point: Vec3, axis: number): number => {
    const [least, most] = bounds[axis];
    return point[axis] + STUD_RADIUS * (1 - (2 * (point[axis] - least)) / (most - least));
  };
  return shape.points.map((point) => ({
    shape: { type: "sphere", radius: STUD_RADIUS },
    pose: compose(pose, at([sunk(point, 0), sunk(point, 1), sunk(point, 2)])),
  }));
}
