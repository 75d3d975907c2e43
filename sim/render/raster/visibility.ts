// The first pass: which triangle is nearest at each pixel.
import { Matrix4, Quaternion, Sphere, Vector3 } from "three";
import { type Calibration, NEAR } from "../../camera.ts";
import type { Drawable } from "../graph.ts";
import { fillTriangle, scratch, signedArea, type Target, transform } from "./fill.ts";
import { trianglesOf } from "./triangles.ts";

/** A triangle's number is its drawable's index in the high bits, and its first corner's index in the low ones. */
export const CORNER_BITS = 20;

const nearnessBuffer = scratch(Float32Array);
const ownerBuffer = scratch(Int32Array);
const viewBuffer = scratch(Float64Array);
const screenBuffer = scratch(Float64Array);
const clipped = new Float64Array(12);

/** The matrix from the world to (x z, y z, z), where x and y are pixels and z is depth. */
export function viewMatrix({ fx, fy, cx, cy, pose }: Calibration): Matrix4 {
  const camera = new Matrix4().compose(
    new Vector3(...pose.position),
    new Quaternion(...pose.orientation),
    new Vector3(1, 1, 1),
  );
  return new Matrix4(fx, 0, cx, 0, 0, fy, cy, 0, 0, 0, 1, 0, 0, 0, 0, 1).multiply(camera.invert());
}

function inView({ center, radius }: Sphere, { fx, fy, cx, cy }: Calibration): boolean {
  const { x, y, z } = center;
  return (
    z > -radius &&
    Math.abs(x - cx * z) - cx * z < radius * Math.hypot(fx, cx) &&
    Math.abs(y - cy * z) - cy * z < radius * Math.hypot(fy, cy)
  );
}

/** Cuts a triangle at the near plane, and fills the triangle or quadrilateral that is left. */
function fillClipped(
  target: Target,
  view: Float64Array,
  corners: Uint32Array,
  first: number,
  triangle: number,
): void {
  let end = 0;
  const keep = (from: number, to: number, share: number): void => {
    const z = view[from + 2] + share * (view[to + 2] - view[from + 2]);
    clipped[end++] = (view[from] + share * (view[to] - view[from])) / z;
    clipped[end++] = (view[from + 1] + share * (view[to + 1] - view[from + 1])) / z;
    clipped[end++] = 1 / z;
  };
  for (let edge = 0; edge < 3; edge++) {
    const from = corners[first + edge];
    const to = corners[first + ((edge + 1) % 3)];
    const inside = view[from + 2] >= NEAR;
    if (inside) keep(from, to, 0);
    if (inside !== view[to + 2] >= NEAR)
      keep(from, to, (NEAR - view[from + 2]) / (view[to + 2] - view[from + 2]));
  }
  for (let i = 6; i < end; i += 3) {
    if (signedArea(clipped, 0, i - 3, i) < 0) fillTriangle(target, clipped, 0, i - 3, i, triangle);
  }
}

function fillMesh(
  target: Target,
  positions: Float32Array,
  corners: Uint32Array,
  toView: Matrix4,
  index: number,
): void {
  const view = viewBuffer(positions.length);
  const screen = screenBuffer(positions.length);
  transform(toView.elements, positions, view);
  for (let i = 0; i < positions.length; i += 3) {
    const nearness = 1 / view[i + 2];
    screen[i] = view[i] * nearness;
    screen[i + 1] = view[i + 1] * nearness;
    screen[i + 2] = nearness;
  }
  for (let i = 0; i < corners.length; i += 3) {
    const a = corners[i];
    const b = corners[i + 1];
    const c = corners[i + 2];
    const triangle = (index << CORNER_BITS) | i;
    if (view[a + 2] >= NEAR && view[b + 2] >= NEAR && view[c + 2] >= NEAR) {
      if (signedArea(screen, a, b, c) < 0) fillTriangle(target, screen, a, b, c, triangle);
    } else if (view[a + 2] >= NEAR || view[b + 2] >= NEAR || view[c + 2] >= NEAR) {
      fillClipped(target, view, corners, i, triangle);
    }
  }
}

/** Nearness is one over depth. The result is shared scratch space, good until the next call. */
export function findVisible(drawables: readonly Drawable[], camera: Calibration): Target {
  const { width, height } = camera;
  const target = {
    width,
    height,
    nearness: nearnessBuffer(width * height).fill(0, 0, width * height),
    owner: ownerBuffer(width * height),
  };
  const view = viewMatrix(camera);
  const toView = new Matrix4();
  const sphere = new Sphere();
  drawables.forEach(({ mesh }, index) => {
    const { positions, corners, bounds } = trianglesOf(mesh.geometry);
    toView.multiplyMatrices(view, mesh.matrixWorld);
    sphere.copy(bounds).center.applyMatrix4(toView);
    if (inView(sphere, camera)) fillMesh(target, positions, corners, toView, index);
  });
  return target;
}
