// Reads a mesh file as a shape to draw and a convex one to collide.
import { Box3, Vector3 } from "three";
import { InputError, messageOf } from "../../sim/errors.ts";
import { dot, type Vec3 } from "../../sim/pose.ts";
import { type CustomKind, type MeshFile, sizeFault } from "./custom-kinds.ts";
import { readTriangles } from "./mesh-formats/index.ts";

const MAX_DRAWN_TRIANGLES = 20_000;
const THINNEST = 0.002;
/** The collider's corners are the mesh's furthest points in directions on a grid this fine, so it has at most 124. */
const GRID = [-2, -1, 0, 1, 2];

async function readCorners({ path, scale, up }: MeshFile): Promise<Vec3[]> {
  const positions = (await readTriangles(path)).flatMap((part) => part.positions);
  if (positions.length > 9 * MAX_DRAWN_TRIANGLES)
    throw new Error(`it has over ${MAX_DRAWN_TRIANGLES} triangles. Simplify it`);
  const read = Array.from({ length: positions.length / 3 }, (_, i) =>
    new Vector3().fromArray(positions, 3 * i),
  );
  const corners = read.map(({ x, y, z }) =>
    (up === "y" ? new Vector3(x, -z, y) : new Vector3(x, y, z)).multiplyScalar(scale),
  );
  const bounds = new Box3().setFromPoints(corners);
  const size = bounds.getSize(new Vector3()).toArray();
  const fault = sizeFault(Math.max(...size));
  if (fault)
    throw new Error(
      `${fault.message}. Give ${fault.factor ? `"scale: ${fault.factor * scale}", or for inches ${0.0254 * scale}` : `a "scale"`}`,
    );
  if (Math.min(...size) < THINNEST)
    throw new Error(`it is thinner than ${1000 * THINNEST} mm, which is too flat to collide`);
  const centre = bounds.getCenter(new Vector3());
  return corners.map((corner) => corner.sub(centre).multiplyScalar(1e5).round().divideScalar(1e5).toArray());
}

export async function readMesh(file: MeshFile): Promise<CustomKind["shapes"]> {
  const corners = await readCorners(file).catch((thrown) => {
    throw new InputError(`${file.source}: "${file.path}": ${messageOf(thrown)}`);
  });
  const directions = GRID.flatMap((x) => GRID.flatMap((y) => GRID.map((z): Vec3 => [x, y, z])));
  const furthest = directions.map((direction) =>
    corners.reduce((best, corner) => (dot(corner, direction) > dot(best, direction) ? corner : best)),
  );
  const points = [...new Map(furthest.map((point) => [point.join(), point])).values()];
  return { solid: { type: "hull", points }, drawn: { type: "mesh", corners: corners.flat() } };
}
