// How closely a mesh's convex pieces follow the triangles of its file.
import { MeshoptSimplifier } from "meshoptimizer";
import { Box3, Vector3 } from "three";
import { readTriangles } from "../../../dist/scenes/catalogue/mesh-formats/index.js";
import { heightOver, hullOf, pointsOn } from "../../../dist/scenes/catalogue/mesh-shape/hull.js";
import { Surface } from "../../../dist/scenes/catalogue/mesh-shape/surface.js";
import { toWorld } from "../../../dist/sim/pose.js";

const SPACING = 0.005;
const VERTICES_SAMPLED = 500;

/** In metres: the furthest that a piece stands off the surface, and that the surface stands out of every piece. */
export async function fitOf({ mesh, scale, up }, { body, plain }) {
  const read = (await readTriangles(mesh)).flatMap(({ positions }) => positions);
  const points = Array.from({ length: read.length / 3 }, (_, i) => {
    const [x, y, z] = read.slice(3 * i, 3 * i + 3);
    return (up === "y" ? new Vector3(x, -z, y) : new Vector3(x, y, z)).multiplyScalar(scale);
  });
  const centre = new Box3().setFromPoints(points).getCenter(new Vector3());
  const corners = points.map((point) => toWorld(plain.pose, point.sub(centre).toArray()));
  await MeshoptSimplifier.ready;
  const surface = new Surface(corners.flat());
  const hulls = body.solids.map(({ shape }) => hullOf(shape.points));
  let [over, under] = [0, 0];
  for (const face of hulls.flatMap(({ faces }) => faces))
    for (const point of pointsOn(face.corners, SPACING))
      if (surface.isClearOf(point, over)) over = surface.distanceTo(point);
  surface.free();
  for (let i = 0; i < corners.length; i += Math.ceil(corners.length / VERTICES_SAMPLED))
    under = Math.max(under, Math.min(...hulls.map((hull) => heightOver(hull, corners[i]))));
  return { over, under };
}
