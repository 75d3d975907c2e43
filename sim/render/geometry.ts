import {
  BoxGeometry,
  BufferGeometry,
  CapsuleGeometry,
  CatmullRomCurve3,
  CylinderGeometry,
  Float32BufferAttribute,
  LatheGeometry,
  SphereGeometry,
  TubeGeometry,
  Vector2,
  Vector3,
} from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import { toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";
import type { Vec3 } from "../pose.ts";
import type { Visual } from "../shapes.ts";

const SEGMENTS = 16;
/** Wide round objects, such as plates, would show their corners with fewer. */
const WIDE_SEGMENTS = 28;
const WIDE_RADIUS = 0.057;
const TUBE_SEGMENTS = 8;
/** Faces of a mesh that meet at a sharper angle than this keep their edge. */
const CREASE = Math.PI / 5;
/** three.js joins corners within a hundredth of a unit when it smooths normals, so it gets them in millimetres. */
const MILLIMETRES = 1000;

/** three.js builds round shapes about y. */
const upright = (geometry: BufferGeometry): BufferGeometry => geometry.rotateX(Math.PI / 2);
const segmentsFor = (radius: number): number => (radius > WIDE_RADIUS ? WIDE_SEGMENTS : SEGMENTS);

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

function build(shape: Visual["shape"]): BufferGeometry {
  switch (shape.type) {
    case "box":
      return new BoxGeometry(...shape.size);
    case "sphere":
      return upright(new SphereGeometry(shape.radius, SEGMENTS, 10));
    case "cylinder":
      return upright(
        new CylinderGeometry(shape.radius, shape.radius, shape.height, segmentsFor(shape.radius)),
      );
    case "capsule":
      return upright(new CapsuleGeometry(shape.radius, shape.span, 3, 12));
    case "hull":
      return new ConvexGeometry(shape.points.map((point) => new Vector3(...point)));
    case "lathe": {
      const points = shape.profile.map(([radius, z]) => new Vector2(radius, z));
      return upright(new LatheGeometry(points, segmentsFor(Math.max(...points.map((point) => point.x)))));
    }
    case "mesh":
      return toCreasedNormals(
        new BufferGeometry()
          .setAttribute("position", new Float32BufferAttribute(shape.corners, 3))
          .scale(MILLIMETRES, MILLIMETRES, MILLIMETRES),
        CREASE,
      ).scale(1 / MILLIMETRES, 1 / MILLIMETRES, 1 / MILLIMETRES);
    case "tube":
      return tube(shape.path, shape.radii);
  }
}

const built = new Map<string, BufferGeometry>();

/** A shape's triangles. Equal shapes share one geometry, which must not be changed or disposed of. */
export function geometryOf(shape: Visual["shape"]): BufferGeometry {
  const key = JSON.stringify(shape);
  const geometry = built.get(key) ?? build(shape);
  built.set(key, geometry);
  return geometry;
}
