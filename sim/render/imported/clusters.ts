// Bounds for runs of a mesh's triangles, so that the kernels can skip those that face away, or are hidden or out of view.
import { Box3, Triangle, Vector3 } from "three";
import { CLUSTER_TRIANGLES, VERTEX_FLOATS } from "./mesh.ts";

export interface Cluster {
  /** Its sphere's centre and radius, its mean normal, and the sine of the widest angle from that. */
  bounds: number[];
  vertices: number[];
  indices: Uint32Array;
}

/** For triangles that cannot all face away at once. */
const NO_CONE = 2;

const triangle = new Triangle();

function clusterOf(all: Float32Array, indices: Uint32Array): Cluster {
  const vertices = [...new Set(indices)];
  const points = vertices.map((vertex) => new Vector3().fromArray(all, VERTEX_FLOATS * vertex));
  const centre = new Box3().setFromPoints(points).getCenter(new Vector3());
  const radius = Math.max(...points.map((point) => point.distanceTo(centre)));
  const [normals, axis]: [Vector3[], Vector3] = [[], new Vector3()];
  for (let i = 0; i < indices.length; i += 3) {
    triangle.a.fromArray(all, VERTEX_FLOATS * indices[i]);
    triangle.b.fromArray(all, VERTEX_FLOATS * indices[i + 1]);
    triangle.c.fromArray(all, VERTEX_FLOATS * indices[i + 2]);
    const normal = triangle.getNormal(new Vector3());
    if (normal.lengthSq() > 0) normals.push(normal);
    axis.add(normal);
  }
  axis.normalize();
  const cosine = Math.min(1, ...normals.map((normal) => normal.dot(axis)));
  const sine = cosine > 0 ? Math.sqrt(1 - cosine * cosine) : NO_CONE;
  return { bounds: [centre.x, centre.y, centre.z, radius, axis.x, axis.y, axis.z, sine], vertices, indices };
}

export const clustersOf = (vertices: Float32Array, indices: Uint32Array): Cluster[] =>
  Array.from({ length: Math.ceil(indices.length / 3 / CLUSTER_TRIANGLES) }, (_, i) =>
    clusterOf(vertices, indices.subarray(3 * CLUSTER_TRIANGLES * i, 3 * CLUSTER_TRIANGLES * (i + 1))),
  );
