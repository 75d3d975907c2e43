// A geom's triangles as MuJoCo draws them. Light is found at the vertices, so even flat shapes are divided as its are.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  PlaneGeometry,
  SphereGeometry,
} from "three";
import type { Vec3 } from "../../sim/pose.ts";
import { NORMAL, UV, VERTEX_FLOATS } from "../../sim/render/imported/mesh.ts";
import type { RawGeom, RawTexture } from "./raw-look.ts";

// MuJoCo's default quality.
const [SLICES, STACKS, QUADS] = [28, 16, 4];
const MAX_PLANE_CELLS = 200;
/** The half size, in metres, at which an endless plane is drawn. */
const ENDLESS = 20;
export const TRIANGLE_FLOATS = 3 * VERTEX_FLOATS;

/** Its squares are cut along the diagonals that Mesa's OpenGL takes. With the others, light falls otherwise on a table top. */
function boxOf([x, y, z]: Vec3): BufferGeometry {
  const box = new BoxGeometry(2 * x, 2 * y, 2 * z, QUADS, QUADS, QUADS);
  const indices = [...(box.index?.array ?? [])];
  // The two sides along x come first, and are right as they are.
  for (let at = indices.length / 3; at < indices.length; at += 6) {
    const [a, b, d, , c] = indices.slice(at, at + 6);
    indices.splice(at, 6, a, b, c, a, c, d);
  }
  return box.setIndex(indices);
}

function primitive({ shape, size: [x, y, z] }: RawGeom): BufferGeometry {
  if (shape === "box") return boxOf([x, y, z]);
  if (shape === "sphere") return new SphereGeometry(1, SLICES, STACKS).rotateX(Math.PI / 2).scale(x, y, z);
  if (shape === "cylinder") return new CylinderGeometry(x, x, 2 * z, SLICES, QUADS).rotateX(Math.PI / 2);
  if (shape === "capsule")
    return new CapsuleGeometry(x, 2 * z, STACKS / 2, SLICES, QUADS).rotateX(Math.PI / 2);
  const halves = [x || ENDLESS, y || ENDLESS];
  const [columns, rows] = halves.map((half) => Math.min(MAX_PLANE_CELLS, Math.ceil(half / z)));
  return new PlaneGeometry(2 * halves[0], 2 * halves[1], columns, rows);
}

function cornersOf(geometry: BufferGeometry): Float32Array {
  const { position, normal } = geometry.toNonIndexed().attributes;
  const corners = new Float32Array(VERTEX_FLOATS * position.count);
  for (let i = 0; i < position.count; i++) {
    corners.set(position.array.subarray(3 * i, 3 * i + 3), VERTEX_FLOATS * i);
    corners.set(normal.array.subarray(3 * i, 3 * i + 3), VERTEX_FLOATS * i + NORMAL);
  }
  return corners;
}

/** OpenGL's cube faces, in order: the axes along which u and v grow on each, as 1 to 3 with a sign. */
const CUBE_FACES = [
  [-3, -2],
  [3, -2],
  [1, 3],
  [1, -3],
  [1, -2],
  [-1, -2],
];

/** A whole triangle takes the face that its centre looks at, which is exact on a box. */
function onCube(points: Vec3[], { width, height }: RawTexture): number[][] {
  const centre = [0, 1, 2].map((axis) => points[0][axis] + points[1][axis] + points[2][axis]);
  const sizes = centre.map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  const face = 2 * axis + (centre[axis] < 0 ? 1 : 0);
  return points.map((point) => {
    const [u, v] = CUBE_FACES[face].map((along) => {
      const share = (Math.sign(along) * point[Math.abs(along) - 1]) / (Math.abs(point[axis]) || 1);
      return (1 + Math.min(1, Math.max(-1, share))) / 2;
    });
    return [u, width === height ? v : (face + v) / CUBE_FACES.length];
  });
}

/** MuJoCo's texture coordinates for a geom that has none of its own. */
function project(corners: Float32Array, { shape, size }: RawGeom, texture: RawTexture): void {
  // Planes and meshes are drawn at their own size. Other shapes are unit shapes, scaled.
  const isSized = shape === "plane" || shape === "mesh";
  const units = size.map((half) => {
    if (texture.isCube && isSized) return texture.isUniform ? half : 1;
    return texture.isUniform ? 1 : 1 / (half || 1);
  });
  for (let at = 0; at < corners.length; at += TRIANGLE_FLOATS) {
    const starts = [0, 1, 2].map((corner) => at + VERTEX_FLOATS * corner);
    const points = starts.map(
      (i): Vec3 => [corners[i] * units[0], corners[i + 1] * units[1], corners[i + 2] * units[2]],
    );
    const uvs = texture.isCube
      ? onCube(points, texture)
      : points.map(([x, y]) => [(x * texture.repeat[0] - 1) / 2, (-y * texture.repeat[1] - 1) / 2]);
    for (const [corner, start] of starts.entries()) corners.set(uvs[corner], start + UV);
  }
}

/** A vertex, laid out as in a `Mesh`, for each corner of each triangle. */
export function trianglesOf(geom: RawGeom, folder: string): Float32Array {
  const corners = geom.mesh
    ? new Float32Array(new Uint8Array(readFileSync(join(folder, geom.mesh.file))).buffer)
    : cornersOf(primitive(geom));
  const { texture } = geom.material;
  if (texture && !geom.mesh?.hasUv) project(corners, geom, texture);
  if (!texture) for (let at = UV; at < corners.length; at += VERTEX_FLOATS) corners.fill(0, at, at + 2);
  return corners;
}
