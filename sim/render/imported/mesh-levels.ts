// From loose triangles to a mesh with levels of detail.
import { MeshoptSimplifier } from "meshoptimizer";
import { Triangle, Vector3 } from "three";
import { cross, length, type Vec3 } from "../../pose.ts";
import { CLUSTER_TRIANGLES, type Level, type Mesh, NORMAL, UV, VERTEX_FLOATS } from "./mesh.ts";

/** Metres. The first is 0.4 pixels for the wrist camera at 256 px and 10 cm, and each level doubles it. */
const FINEST_ERROR = 0.00025;
const LEVELS = 6;
/** A level is kept if it has at most this share of the last one's triangles. */
const WORTHWHILE = 0.8;
/** Lower weights save few triangles, and spoil the shading. */
const NORMAL_WEIGHT = 0.5;
/** Light is found at the vertices, so a flat table top must keep some. This leaves one about every 15 cm. */
const LIGHT_WEIGHT = 0.5;

/** A change from black to white counts as much as this share of the mesh's size. */
const COLOR_WEIGHT = 0.25;

/** Corners at one place are joined if their normals agree this well. Many meshes are round, but of tiny flat faces. */
const SMOOTH_COSINE = 0.95;
const SAME_UV = 1e-5;
/** When triangles are clustered, normals that differ by 1 count as much as this distance. */
const METRES_PER_NORMAL = 0.015;

const triangle = new Triangle();

function triangleAt(vertices: Float32Array, a: number, b: number, c: number): Triangle {
  triangle.a.fromArray(vertices, VERTEX_FLOATS * a);
  triangle.b.fromArray(vertices, VERTEX_FLOATS * b);
  triangle.c.fromArray(vertices, VERTEX_FLOATS * c);
  return triangle;
}

type Vertices = Pick<Mesh, "vertices" | "colors">;

/** Joins corners into vertices, whose normals are the means of theirs by area. */
function weld(corners: Float32Array, cornerColors?: Uint8Array): Vertices & { indices: Uint32Array } {
  const places = MeshoptSimplifier.generatePositionRemap(corners, VERTEX_FLOATS);
  const vertices = new Float32Array(corners.length);
  const colors = cornerColors && new Uint8Array(cornerColors.length);
  /** For each place its latest vertex, and for each vertex the one before it at its place. */
  const [latest, earlier] = [new Int32Array(places.length).fill(-1), new Int32Array(places.length)];
  const [normal, sum] = [new Vector3(), new Vector3()];
  let count = 0;
  const indices = places.map((place, corner) => {
    const at = VERTEX_FLOATS * corner;
    normal.fromArray(corners, at + NORMAL);
    const color = cornerColors?.subarray(3 * corner, 3 * corner + 3);
    const matches = (other: number): boolean =>
      (!color || color.every((value, i) => value === colors?.[(3 * other) / VERTEX_FLOATS + i])) &&
      Math.abs(corners[at + UV] - vertices[other + UV]) < SAME_UV &&
      Math.abs(corners[at + UV + 1] - vertices[other + UV + 1]) < SAME_UV &&
      sum
        .fromArray(vertices, other + NORMAL)
        .normalize()
        .dot(normal) > SMOOTH_COSINE;
    let vertex = latest[place];
    while (vertex >= 0 && !matches(VERTEX_FLOATS * vertex)) vertex = earlier[vertex];
    if (vertex < 0) {
      vertex = count++;
      earlier[vertex] = latest[place];
      latest[place] = vertex;
      vertices.set(corners.subarray(at, at + NORMAL), VERTEX_FLOATS * vertex);
      if (color) colors?.set(color, 3 * vertex);
    }
    const first = corner - (corner % 3);
    const weight = triangleAt(corners, first, first + 1, first + 2).getArea() + 1e-12;
    const to = VERTEX_FLOATS * vertex + NORMAL;
    sum.fromArray(vertices, to).addScaledVector(normal, weight).toArray(vertices, to);
    return vertex;
  });
  for (let at = NORMAL; at < VERTEX_FLOATS * count; at += VERTEX_FLOATS)
    sum.fromArray(vertices, at).normalize().toArray(vertices, at);
  return { vertices: vertices.slice(0, VERTEX_FLOATS * count), colors, indices };
}

/** Sorts triangles into clusters, by halving them again and again where their centres or their normals differ most. */
function clustered(vertices: Float32Array, indices: Uint32Array): Uint32Array {
  const KEYS = 6;
  const keys = new Float32Array((KEYS * indices.length) / 3);
  const vector = new Vector3();
  for (let i = 0; i < indices.length; i += 3) {
    triangleAt(vertices, indices[i], indices[i + 1], indices[i + 2]);
    triangle.getMidpoint(vector).toArray(keys, 2 * i);
    triangle
      .getNormal(vector)
      .multiplyScalar(METRES_PER_NORMAL)
      .toArray(keys, 2 * i + 3);
  }
  const sort = (some: Uint32Array): void => {
    if (some.length <= CLUSTER_TRIANGLES) return;
    const spreads = Array.from({ length: KEYS }, (_, key) => {
      let [sum, squares] = [0, 0];
      for (const one of some) {
        sum += keys[KEYS * one + key];
        squares += keys[KEYS * one + key] * keys[KEYS * one + key];
      }
      return squares - (sum * sum) / some.length;
    });
    const key = spreads.indexOf(Math.max(...spreads));
    some.sort((a, b) => keys[KEYS * a + key] - keys[KEYS * b + key]);
    const half = CLUSTER_TRIANGLES * Math.ceil(some.length / CLUSTER_TRIANGLES / 2);
    sort(some.subarray(0, half));
    sort(some.subarray(half));
  };
  const order = Uint32Array.from({ length: indices.length / 3 }, (_, i) => i);
  sort(order);
  return indices.map((_, i) => indices[3 * order[Math.floor(i / 3)] + (i % 3)]);
}

/** Orders the vertices by the coarsest level that uses them, and drops those that none does. */
function ordered({ vertices, colors }: Vertices, finestFirst: Omit<Level, "vertexCount">[]): Mesh {
  const order = new Map<number, number>();
  const levels = finestFirst.toReversed().map(({ error, indices: unsorted }) => {
    const indices = clustered(vertices, unsorted);
    for (const index of indices) if (!order.has(index)) order.set(index, order.size);
    return { error, vertexCount: order.size, indices: indices.map((index) => order.get(index) ?? 0) };
  });
  const kept = new Float32Array(VERTEX_FLOATS * order.size);
  for (const [from, to] of order)
    kept.set(vertices.subarray(VERTEX_FLOATS * from, VERTEX_FLOATS * (from + 1)), VERTEX_FLOATS * to);
  const mesh = { vertices: kept, levels: levels.reverse() };
  if (!colors) return mesh;
  const keptColors = new Uint8Array(3 * order.size);
  for (const [from, to] of order) keptColors.set(colors.subarray(3 * from, 3 * from + 3), 3 * to);
  return { ...mesh, colors: keptColors };
}

/** How far on the surface a texture coordinate grows by 1, on average, or 0 if none varies. */
export function metresPerUv(corners: Float32Array): number {
  let [surface, texture] = [0, 0];
  for (let at = 0; at < corners.length; at += 3 * VERTEX_FLOATS) {
    const side = (corner: number, field: number): number =>
      corners[at + VERTEX_FLOATS * corner + field] - corners[at + field];
    const edge = (corner: number): Vec3 => [side(corner, 0), side(corner, 1), side(corner, 2)];
    surface += length(cross(edge(1), edge(2)));
    texture += Math.abs(side(1, UV) * side(2, UV + 1) - side(2, UV) * side(1, UV + 1));
  }
  return texture > 0 ? Math.sqrt(surface / texture) : 0;
}

export async function exactMesh(corners: Float32Array): Promise<Mesh> {
  await MeshoptSimplifier.ready;
  const welded = weld(corners);
  return ordered(welded, [{ error: 0, indices: welded.indices }]);
}

/** `metresPerUv` is how far on the surface a texture coordinate grows by 1. `cornerColors` has three bytes for each corner. */
export async function simplifiedMesh(
  corners: Float32Array,
  metresPerUv: number,
  cornerColors?: Uint8Array,
): Promise<Mesh> {
  await MeshoptSimplifier.ready;
  const welded = weld(corners, cornerColors);
  const { vertices, colors, indices: all } = welded;
  // For each vertex: u, v, its normal, and its squared distance from the centre, which varies as a lamp's light does.
  const attributes = new Float32Array(vertices.length);
  attributes.set(vertices.subarray(UV));
  for (let at = 0, point = new Vector3(); at < vertices.length; at += VERTEX_FLOATS)
    attributes[at + VERTEX_FLOATS - UV] = point.fromArray(vertices, at).lengthSq();
  // Colours take the places of u, v and that distance.
  for (let vertex = 0; colors && VERTEX_FLOATS * vertex < vertices.length; vertex++)
    for (const [channel, place] of [0, 1, VERTEX_FLOATS - UV].entries())
      attributes[VERTEX_FLOATS * vertex + place] = colors[3 * vertex + channel] / 255;
  const extent = MeshoptSimplifier.getScale(vertices, VERTEX_FLOATS) || 1;
  const levels: Omit<Level, "vertexCount">[] = [];
  for (let level = 0, error = FINEST_ERROR; level < LEVELS; level++, error *= 2) {
    const last = levels.at(-1)?.indices;
    const [uvWeight, lastWeight] = colors
      ? [COLOR_WEIGHT, COLOR_WEIGHT]
      : [metresPerUv / extent, LIGHT_WEIGHT];
    const weights = [uvWeight, uvWeight, NORMAL_WEIGHT, NORMAL_WEIGHT, NORMAL_WEIGHT, lastWeight];
    const [indices] = MeshoptSimplifier.simplifyWithAttributes(
      last ?? all,
      vertices,
      VERTEX_FLOATS,
      attributes,
      VERTEX_FLOATS,
      weights,
      null,
      0,
      error,
      ["ErrorAbsolute", "Permissive"],
    );
    if (indices.length > 0 && (!last || indices.length <= WORTHWHILE * last.length))
      levels.push({ error, indices });
  }
  return ordered(welded, levels.length > 0 ? levels : [{ error: 0, indices: all }]);
}
