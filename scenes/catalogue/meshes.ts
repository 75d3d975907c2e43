// Reads a GLB or OBJ file as a shape to draw and a convex one to collide.
import { existsSync, readFileSync, statSync } from "node:fs";
import { extname } from "node:path";
import { Logger, NodeIO, Primitive } from "@gltf-transform/core";
import { Box3, Matrix4, Mesh, Vector3 } from "three";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { InputError, messageOf } from "../../sim/errors.ts";
import { dot, type Vec3 } from "../../sim/pose.ts";
import { type MeshFile, type OwnKind, sizeFault } from "./own-kinds.ts";

const MAX_BYTES = 20e6;
/** Every record of the task holds the mesh, and every frame draws it. */
const MAX_TRIANGLES = 20_000;
const THINNEST = 0.002;
/** The collider's corners are the mesh's furthest points in directions on a grid this fine, so it has at most 124. */
const GRID = [-2, -1, 0, 1, 2];

function refuseMany(corners: number): void {
  if (corners > 3 * MAX_TRIANGLES) throw new Error(`it has over ${MAX_TRIANGLES} triangles. Simplify it`);
}

/** Three corners for each triangle. */
async function readGlb(bytes: Uint8Array): Promise<Vector3[]> {
  const document = await new NodeIO().setLogger(new Logger(Logger.Verbosity.SILENT)).readBinary(bytes);
  const corners: Vector3[] = [];
  for (const node of document.getRoot().listNodes()) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const positions = primitive.getAttribute("POSITION");
      if (!positions || primitive.getMode() !== Primitive.Mode.TRIANGLES) continue;
      const indices =
        primitive.getIndices()?.getArray() ?? Uint32Array.from({ length: positions.getCount() }, (_, i) => i);
      refuseMany(corners.length + indices.length);
      const matrix = new Matrix4().fromArray(node.getWorldMatrix());
      // A mirrored node turns its triangles inside out.
      for (const index of matrix.determinant() < 0 ? [...indices].reverse() : indices) {
        corners.push(new Vector3().fromArray(positions.getElement(index, [])).applyMatrix4(matrix));
      }
    }
  }
  return corners;
}

function readObj(bytes: Uint8Array): Vector3[] {
  const meshes = new OBJLoader()
    .parse(new TextDecoder().decode(bytes))
    .children.filter((child) => child instanceof Mesh);
  const positions = meshes.map((mesh) => mesh.geometry.attributes.position);
  refuseMany(positions.reduce((sum, { count }) => sum + count, 0));
  return positions.flatMap((position) =>
    Array.from({ length: position.count }, (_, i) => new Vector3().fromBufferAttribute(position, i)),
  );
}

async function readCorners({ path, scale, up }: MeshFile): Promise<Vec3[]> {
  if (!existsSync(path)) throw new Error("no such file. Its path counts from the task file's folder");
  if (statSync(path).size > MAX_BYTES) throw new Error(`it is over the limit of ${MAX_BYTES / 1e6} MB`);
  const read = await (extname(path).toLowerCase() === ".glb" ? readGlb : readObj)(readFileSync(path));
  const corners = read.map(({ x, y, z }) =>
    (up === "y" ? new Vector3(x, -z, y) : new Vector3(x, y, z)).multiplyScalar(scale),
  );
  const bounds = new Box3().setFromPoints(corners);
  const size = bounds.getSize(new Vector3()).toArray();
  if (corners.length === 0 || !size.every(Number.isFinite))
    throw new Error("it has no triangles that can be read");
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

export async function readMesh(file: MeshFile): Promise<OwnKind["shapes"]> {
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
