// Reads a mesh file as a shape to draw and a convex one to collide.
import { existsSync, readFileSync, statSync } from "node:fs";
import { Box3, Vector3 } from "three";
import { InputError, messageOf } from "../../sim/errors.ts";
import { dot, type Vec3 } from "../../sim/pose.ts";
import { type CustomKind, type MeshFile, type MeshFormat, sizeFault } from "./custom-kinds.ts";
import { readGltf } from "./mesh-formats/gltf.ts";
import { readObj } from "./mesh-formats/obj.ts";
import { readStl } from "./mesh-formats/stl.ts";

const MAX_BYTES = 20e6;
const THINNEST = 0.002;
/** The collider's corners are the mesh's furthest points in directions on a grid this fine, so it has at most 124. */
const GRID = [-2, -1, 0, 1, 2];

const READERS: Record<MeshFormat, (path: string) => Vector3[] | Promise<Vector3[]>> = {
  ".glb": readGltf,
  ".gltf": readGltf,
  ".obj": readObj,
  ".stl": readStl,
};
const LFS_POINTER = "version https://git-lfs";

async function readCorners({ path, format, scale, up }: MeshFile): Promise<Vec3[]> {
  if (!existsSync(path)) throw new Error("no such file. Its path counts from the task file's folder");
  if (statSync(path).size > MAX_BYTES) throw new Error(`it is over the limit of ${MAX_BYTES / 1e6} MB`);
  if (readFileSync(path).toString("latin1", 0, LFS_POINTER.length) === LFS_POINTER)
    throw new Error("it is only a Git LFS pointer. Get the mesh itself with: git lfs pull");
  const read = await READERS[format](path);
  const corners = read.map(({ x, y, z }) =>
    (up === "y" ? new Vector3(x, -z, y) : new Vector3(x, y, z)).multiplyScalar(scale),
  );
  const bounds = new Box3().setFromPoints(corners);
  const size = bounds.getSize(new Vector3()).toArray();
  if (corners.length === 0 || !size.every(Number.isFinite))
    throw new Error(
      "it has no triangles that can be read. Export it with its faces: points and lines have no surface",
    );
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
