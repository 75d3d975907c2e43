// A mesh's level as the kernels draw it: in clusters, which are skipped if they face away, or are hidden or out of view.
// kernels/layout.ts has their layout.
import { Box3, Triangle, Vector3 } from "three";
import { CLUSTER_TRIANGLES, type Mesh, NORMAL, UV, VERTEX_FLOATS } from "./mesh.ts";

// In counts of 4 bytes.
const [CLUSTER, ADDRESSES, ATTRIBUTES] = [12, 8, 6];
const PLACED_BYTES = 48;
/** For triangles that cannot all face away at once. */
const NO_CONE = 2;

const [triangle, box, point, centre, axis] = [
  new Triangle(),
  new Box3(),
  new Vector3(),
  new Vector3(),
  new Vector3(),
];

/** The centre and the radius of a sphere around some vertices. */
function sphereOf(all: Float32Array, vertices: number[]): number[] {
  box.makeEmpty();
  for (const vertex of vertices) box.expandByPoint(point.fromArray(all, VERTEX_FLOATS * vertex));
  box.getCenter(centre);
  let radius = 0;
  for (const vertex of vertices)
    radius = Math.max(radius, point.fromArray(all, VERTEX_FLOATS * vertex).distanceTo(centre));
  return [...centre.toArray(), radius];
}

/** The triangles' mean normal, and the sine of the widest angle from it. */
function coneOf(all: Float32Array, indices: Uint32Array): number[] {
  const normals: Vector3[] = [];
  axis.set(0, 0, 0);
  for (let i = 0; i < indices.length; i += 3) {
    triangle.a.fromArray(all, VERTEX_FLOATS * indices[i]);
    triangle.b.fromArray(all, VERTEX_FLOATS * indices[i + 1]);
    triangle.c.fromArray(all, VERTEX_FLOATS * indices[i + 2]);
    if (triangle.getNormal(point).lengthSq() > 0) normals.push(point.clone());
    axis.add(point);
  }
  axis.normalize();
  const cosine = normals.reduce((least, normal) => Math.min(least, normal.dot(axis)), 1);
  return [...axis.toArray(), cosine > 0 ? Math.sqrt(1 - cosine * cosine) : NO_CONE];
}

/** `allocate` gives the address at which the bytes will lie. They start with the `count` clusters. */
export function packClusters(
  { vertices: all, colors }: Mesh,
  level: Uint32Array,
  allocate: (bytes: number) => number,
): { address: number; count: number; bytes: Uint8Array } {
  const count = Math.ceil(level.length / 3 / CLUSTER_TRIANGLES);
  let used = CLUSTER * count;
  const take = (length: number): number => {
    used += length;
    return used - length;
  };
  const clusters = Array.from({ length: count }, (_, i) => {
    const indices = level.subarray(3 * CLUSTER_TRIANGLES * i, 3 * CLUSTER_TRIANGLES * (i + 1));
    const vertices = [...new Set(indices)];
    const positions = take(12 * Math.ceil(vertices.length / 4));
    const attributes = take(ATTRIBUTES * vertices.length);
    return { indices, vertices, positions, attributes, corners: take(Math.ceil(indices.length / 2)) };
  });
  const address = allocate(4 * used);
  const floats = new Float32Array(used);
  const [bytes, words, halves] = [
    new Uint8Array(floats.buffer),
    new Uint32Array(floats.buffer),
    new Uint16Array(floats.buffer),
  ];
  for (const [i, { indices, vertices, positions, attributes, corners }] of clusters.entries()) {
    floats.set([...sphereOf(all, vertices), ...coneOf(all, indices)], CLUSTER * i);
    const offsets = [4 * positions, 4 * attributes, 4 * corners, 4 * corners + 2 * indices.length];
    words.set(
      offsets.map((offset) => address + offset),
      CLUSTER * i + ADDRESSES,
    );
    for (let j = 0; j < vertices.length; j++) {
      const from = VERTEX_FLOATS * vertices[j];
      for (let k = 0; k < 3; k++) {
        floats[positions + 12 * (j >> 2) + 4 * k + (j & 3)] = all[from + k];
        floats[attributes + ATTRIBUTES * j + k] = all[from + NORMAL + k];
      }
      if (colors)
        bytes.set(
          colors.subarray(3 * vertices[j], 3 * vertices[j] + 3),
          4 * (attributes + ATTRIBUTES * j + 3),
        );
      floats[attributes + ATTRIBUTES * j + 4] = all[from + UV];
      floats[attributes + ATTRIBUTES * j + 5] = all[from + UV + 1];
    }
    for (let j = 0; j < indices.length; j++)
      halves[2 * corners + j] = PLACED_BYTES * vertices.indexOf(indices[j]);
  }
  return { address, count, bytes };
}
