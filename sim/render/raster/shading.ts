// The second pass: light each visible pixel once.
import { type DataTexture, Matrix4, Vector3 } from "three";
import type { Calibration, Frame } from "../../camera.ts";
import type { SceneGraph } from "../graph.ts";
import type { Target } from "./fill.ts";
import { sunlight } from "./shadow.ts";
import { type Triangles, trianglesOf } from "./triangles.ts";
import { CORNER_BITS, viewMatrix } from "./visibility.ts";

const LEVELS = 4096;
/** Linear light, in `LEVELS` steps to 1, as an sRGB byte. */
const TO_SRGB = Uint8Array.from({ length: LEVELS + 1 }, (_, level) => {
  const linear = level / LEVELS;
  return Math.round(
    255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * Math.exp(Math.log(linear) / 2.4) - 0.055),
  );
});
const encode = (level: number): number => TO_SRGB[level < LEVELS ? level | 0 : LEVELS];

/** What shading needs of one mesh in one frame. Directions are in the mesh's own frame. */
interface Surface {
  triangles: Triangles;
  toView: number[];
  sun: Vector3;
  up: Vector3;
  id: number;
  red: number;
  green: number;
  blue: number;
  texels: Uint8Array | undefined;
  textureSide: number;
}

function surfacesOf(graph: SceneGraph, view: Matrix4): Surface[] {
  const toSun = graph.sun.position.clone().sub(graph.sun.target.position);
  const toMesh = new Matrix4();
  return graph.drawables.map(({ mesh, id }) => {
    const { color, map } = mesh.material;
    const image = (map as DataTexture | null)?.image;
    toMesh.copy(mesh.matrixWorld).invert();
    return {
      triangles: trianglesOf(mesh.geometry),
      toView: view.clone().multiply(mesh.matrixWorld).elements,
      sun: toSun.clone().transformDirection(toMesh),
      up: new Vector3(0, 0, 1).transformDirection(toMesh),
      id,
      red: color.r * LEVELS,
      green: color.g * LEVELS,
      blue: color.b * LEVELS,
      texels: image?.data as Uint8Array | undefined,
      textureSide: image?.width ?? 0,
    };
  });
}

/**
 * A triangle's attributes over the screen, each as a plane (a, b, c): its value is (a x + b y + c) times depth.
 * In order: the normal's sunward part, its upward part, and the texture's u and v.
 */
const PLANES = 12;
/** Planes are kept in a table with this many slots, by a hash of the triangle's number. */
const SLOTS = 2048;
const planes = new Float64Array(SLOTS * PLANES);
const owners = new Int32Array(SLOTS);
const corner = new Float64Array(9);

function fitPlanes(at: number, { triangles, toView: m, sun, up, texels }: Surface, first: number): void {
  const { positions: p, normals: n, uvs, corners } = triangles;
  for (let k = 0; k < 3; k++) {
    const v = corners[first + k];
    for (let row = 0; row < 3; row++) {
      corner[3 * k + row] = m[row] * p[v] + m[row + 4] * p[v + 1] + m[row + 8] * p[v + 2] + m[row + 12];
    }
  }
  planes.fill(0, at, at + PLANES);
  for (let k = 0; k < 3; k++) {
    // The cross product of the other two corners, over the determinant, is this corner's barycentric weight.
    const i = 3 * ((k + 1) % 3);
    const j = 3 * ((k + 2) % 3);
    const a = corner[i + 1] * corner[j + 2] - corner[i + 2] * corner[j + 1];
    const b = corner[i + 2] * corner[j] - corner[i] * corner[j + 2];
    const c = corner[i] * corner[j + 1] - corner[i + 1] * corner[j];
    const weight = 1 / (a * corner[3 * k] + b * corner[3 * k + 1] + c * corner[3 * k + 2]);
    const v = corners[first + k];
    accumulate(at, weight * (n[v] * sun.x + n[v + 1] * sun.y + n[v + 2] * sun.z), a, b, c);
    accumulate(at + 3, weight * (n[v] * up.x + n[v + 1] * up.y + n[v + 2] * up.z), a, b, c);
    if (texels && uvs) {
      accumulate(at + 6, weight * uvs[(2 * v) / 3], a, b, c);
      accumulate(at + 9, weight * uvs[(2 * v) / 3 + 1], a, b, c);
    }
  }
}

function accumulate(at: number, value: number, a: number, b: number, c: number): void {
  planes[at] += value * a;
  planes[at + 1] += value * b;
  planes[at + 2] += value * c;
}

/** Bilinear brightness of a grey RGBA texture that repeats. */
function brightness(texels: Uint8Array, side: number, u: number, v: number): number {
  const x = (u + 1) * side - 0.5;
  const y = (v + 1) * side - 0.5;
  const column = x | 0;
  const row = y | 0;
  const mask = side - 1;
  const left = 4 * (column & mask);
  const right = 4 * ((column + 1) & mask);
  const upper = 4 * side * (row & mask);
  const lower = 4 * side * ((row + 1) & mask);
  const top = texels[upper + left] + (texels[upper + right] - texels[upper + left]) * (x - column);
  const bottom = texels[lower + left] + (texels[lower + right] - texels[lower + left]) * (x - column);
  return (top + (bottom - top) * (y - row)) / 255;
}

/** Turns visible triangles into a frame. The thread's shadow map must be that of the graph as it is posed. */
export function shade(graph: SceneGraph, camera: Calibration, visible: Target, toShadow: Matrix4): Frame {
  const { width, height, nearness, owner } = visible;
  const rgb = new Uint8Array(3 * width * height);
  const depth = new Float32Array(width * height);
  const ids = new Uint8Array(width * height);
  const view = viewMatrix(camera);
  const surfaces = surfacesOf(graph, view);
  const s = Float64Array.from(toShadow.clone().multiply(view.invert()).elements);
  const direct = graph.sun.intensity / Math.PI;
  const level = (graph.sky.intensity / Math.PI) * (1 + graph.sky.groundColor.r) * 0.5;
  const slope = (graph.sky.intensity / Math.PI) * (1 - graph.sky.groundColor.r) * 0.5;
  const [red, green, blue] = graph.background.toArray().map((linear) => encode(linear * LEVELS));
  owners.fill(-1);

  for (let row = 0, pixel = 0; row < height; row++) {
    const y = row + 0.5;
    for (let column = 0; column < width; column++, pixel++) {
      if (nearness[pixel] === 0) {
        rgb[3 * pixel] = red;
        rgb[3 * pixel + 1] = green;
        rgb[3 * pixel + 2] = blue;
        continue;
      }
      const triangle = owner[pixel];
      const surface = surfaces[triangle >> CORNER_BITS];
      const slot = (triangle + 97 * (triangle >> CORNER_BITS)) & (SLOTS - 1);
      const p = slot * PLANES;
      if (owners[slot] !== triangle) {
        owners[slot] = triangle;
        fitPlanes(p, surface, triangle & ((1 << CORNER_BITS) - 1));
      }
      const z = 1 / nearness[pixel];
      const x = (column + 0.5) * z;
      const yz = y * z;
      let light = level + slope * (planes[p + 3] * x + planes[p + 4] * yz + planes[p + 5] * z);
      const facing = planes[p] * x + planes[p + 1] * yz + planes[p + 2] * z;
      if (facing > 0) {
        light +=
          direct *
          facing *
          sunlight(
            s[0] * x + s[4] * yz + s[8] * z + s[12],
            s[1] * x + s[5] * yz + s[9] * z + s[13],
            s[2] * x + s[6] * yz + s[10] * z + s[14],
          );
      }
      if (surface.texels) {
        light *= brightness(
          surface.texels,
          surface.textureSide,
          planes[p + 6] * x + planes[p + 7] * yz + planes[p + 8] * z,
          planes[p + 9] * x + planes[p + 10] * yz + planes[p + 11] * z,
        );
      }
      rgb[3 * pixel] = encode(light * surface.red);
      rgb[3 * pixel + 1] = encode(light * surface.green);
      rgb[3 * pixel + 2] = encode(light * surface.blue);
      depth[pixel] = z;
      ids[pixel] = surface.id;
    }
  }
  return { width, height, rgb, depth, ids };
}
