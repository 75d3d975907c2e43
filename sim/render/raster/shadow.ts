import { Matrix4 } from "three";
import type { SceneGraph } from "../graph.ts";
import { fillTriangle, scratch, signedArea, type Target, transform } from "./fill.ts";
import { trianglesOf } from "./triangles.ts";

export const SHADOW_SIDE = 512;

const map: Target = {
  width: SHADOW_SIDE,
  height: SHADOW_SIDE,
  nearness: new Float32Array(SHADOW_SIDE * SHADOW_SIDE),
  owner: new Int32Array(SHADOW_SIDE * SHADOW_SIDE),
};
const texels = map.nearness;
const pointBuffer = scratch(Float64Array);

/** The matrix from the world to the shadow map: texel x, texel y, and metres nearer the sun than its far plane. */
export function shadowMatrix({ sun }: SceneGraph): Matrix4 {
  const { camera } = sun.shadow;
  const half = SHADOW_SIDE / 2;
  const view = new Matrix4()
    .lookAt(sun.position, sun.target.position, camera.up)
    .setPosition(sun.position)
    .invert();
  return new Matrix4()
    .makeScale(half / camera.right, half / camera.top, 1)
    .setPosition(half, half, camera.far)
    .multiply(view);
}

/** Draws the thread's shadow map. Only faces turned from the sun go in, so no lit face can shadow itself. */
export function castShadows(graph: SceneGraph, toShadow: Matrix4): void {
  texels.fill(0);
  const matrix = new Matrix4();
  for (const { mesh } of graph.drawables) {
    if (!mesh.castShadow) continue;
    const { positions, corners } = trianglesOf(mesh.geometry);
    const points = pointBuffer(positions.length);
    transform(matrix.multiplyMatrices(toShadow, mesh.matrixWorld).elements, positions, points);
    for (let i = 0; i < corners.length; i += 3) {
      if (signedArea(points, corners[i], corners[i + 1], corners[i + 2]) < 0) {
        fillTriangle(map, points, corners[i], corners[i + 1], corners[i + 2], 0);
      }
    }
  }
}

/** The share of sunlight at a point of the shadow map, filtered over 2 x 2 texels. */
export function sunlight(x: number, y: number, nearness: number): number {
  const u = x - 0.5;
  const v = y - 0.5;
  if (!(u >= 0 && v >= 0 && u < SHADOW_SIDE - 1 && v < SHADOW_SIDE - 1)) return 1;
  const column = u | 0;
  const row = v | 0;
  const i = row * SHADOW_SIDE + column;
  const a = texels[i] > nearness ? 0 : 1;
  const b = texels[i + 1] > nearness ? 0 : 1;
  const c = texels[i + SHADOW_SIDE] > nearness ? 0 : 1;
  const d = texels[i + SHADOW_SIDE + 1] > nearness ? 0 : 1;
  if (a + b + c + d === 4) return 1;
  const upper = a + (b - a) * (u - column);
  return upper + (c + (d - c) * (u - column) - upper) * (v - row);
}
