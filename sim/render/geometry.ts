import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  CatmullRomCurve3,
  Color,
  CylinderGeometry,
  Float32BufferAttribute,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  LatheGeometry,
  SphereGeometry,
  SRGBColorSpace,
  TubeGeometry,
  Vector2,
  Vector3,
} from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import { toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";
import { once } from "../once.ts";
import type { Vec3 } from "../pose.ts";
import type { StoredMesh, Visual } from "../shapes.ts";
import { type Mesh, NORMAL, UV, VERTEX_FLOATS } from "./imported/mesh.ts";

const SEGMENTS = 16;
/** Wide round objects, such as plates, would show their corners with fewer. */
const WIDE_SEGMENTS = 28;
const WIDE_RADIUS = 0.057;
const TUBE_SEGMENTS = 8;
/** In metres. Smaller round shapes gain nothing from more segments. */
const SMOOTH_RADIUS = 0.015;
/** Faces of a mesh that meet at a sharper angle than this keep their edge. */
const CREASE = Math.PI / 5;
/** three.js joins corners within a hundredth of a unit when it smooths normals, so it gets them in millimetres. */
const MILLIMETRES = 1000;

/** three.js builds round shapes about y. */
const upright = (geometry: BufferGeometry): BufferGeometry => geometry.rotateX(Math.PI / 2);
const segmentsFor = (radius: number): number => (radius > WIDE_RADIUS ? WIDE_SEGMENTS : SEGMENTS);

/** Gives loose triangles smooth normals, except at sharp edges. */
export function creased(geometry: BufferGeometry): BufferGeometry {
  const smoothed = toCreasedNormals(geometry.scale(MILLIMETRES, MILLIMETRES, MILLIMETRES), CREASE);
  return smoothed.scale(1 / MILLIMETRES, 1 / MILLIMETRES, 1 / MILLIMETRES);
}

function tube(path: Vec3[], radii: number[]): BufferGeometry {
  const curve = new CatmullRomCurve3(path.map((point) => new Vector3(...point)));
  const geometry = new TubeGeometry(curve, radii.length - 1, 1, TUBE_SEGMENTS);
  const positions = geometry.attributes.position;
  for (let i = 0; i < positions.count; i++) {
    const ring = Math.floor(i / (TUBE_SEGMENTS + 1));
    const centre = curve.getPointAt(ring / (radii.length - 1));
    const { x, y, z } = centre.lerp(new Vector3().fromBufferAttribute(positions, i), radii[ring]);
    positions.setXYZ(i, x, y, z);
  }
  return geometry;
}

/** Any shape but a stored mesh. */
export type Described = Exclude<Visual["shape"], StoredMesh>;

/** A geometry that is the caller's own. A smooth one has more segments. */
export function newGeometry(shape: Described, isSmooth = false): BufferGeometry {
  const around = (radius: number, usual = segmentsFor(radius)): number =>
    isSmooth && radius > SMOOTH_RADIUS ? 2 * usual : usual;
  switch (shape.type) {
    case "box":
      return new BoxGeometry(...shape.size);
    case "sphere":
      return upright(
        new SphereGeometry(shape.radius, around(shape.radius, SEGMENTS), around(shape.radius, 10)),
      );
    case "cylinder":
      return upright(new CylinderGeometry(shape.radius, shape.radius, shape.height, around(shape.radius)));
    case "capsule":
      return upright(
        new CapsuleGeometry(shape.radius, shape.span, around(shape.radius, 3), around(shape.radius, 12)),
      );
    case "hull":
      return new ConvexGeometry(shape.points.map((point) => new Vector3(...point)));
    case "lathe": {
      const points = shape.profile.map(([radius, z]) => new Vector2(radius, z));
      return upright(new LatheGeometry(points, around(Math.max(...points.map((point) => point.x)))));
    }
    case "mesh":
      return creased(
        new BufferGeometry().setAttribute("position", new Float32BufferAttribute(shape.corners, 3)),
      );
    case "tube":
      return tube(shape.path, shape.radii);
  }
}

const built = new Map<string, BufferGeometry>();

/** A shape's triangles. Equal shapes share one geometry, which must not be changed or disposed of. */
export const geometryOf = (shape: Described): BufferGeometry =>
  once(built, JSON.stringify(shape), () => newGeometry(shape));

/** How many metres a simpler version of a stored mesh may lie from the original. WebGL in software pays for each triangle. */
const MAX_ERROR = 0.0003;

export function geometryOfMesh({ vertices, levels, colors }: Mesh): BufferGeometry {
  const { indices, vertexCount } = levels.findLast(({ error }) => error <= MAX_ERROR) ?? levels[0];
  const buffer = new InterleavedBuffer(vertices.subarray(0, VERTEX_FLOATS * vertexCount), VERTEX_FLOATS);
  const geometry = new BufferGeometry()
    .setIndex(new BufferAttribute(indices, 1))
    .setAttribute("position", new InterleavedBufferAttribute(buffer, 3, 0))
    .setAttribute("uv", new InterleavedBufferAttribute(buffer, 2, UV))
    .setAttribute("normal", new InterleavedBufferAttribute(buffer, 3, NORMAL));
  if (!colors) return geometry;
  const [linear, color] = [new Float32Array(3 * vertexCount), new Color()];
  for (let at = 0; at < linear.length; at += 3)
    color
      .setRGB(colors[at] / 255, colors[at + 1] / 255, colors[at + 2] / 255, SRGBColorSpace)
      .toArray(linear, at);
  return geometry.setAttribute("color", new BufferAttribute(linear, 3));
}
