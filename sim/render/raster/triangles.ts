import { type BufferGeometry, Sphere } from "three";

/** A geometry's arrays. `corners` holds, three to a triangle, offsets into the (x, y, z) triples. */
export interface Triangles {
  positions: Float32Array;
  normals: Float32Array;
  uvs: Float32Array | undefined;
  corners: Uint32Array;
  bounds: Sphere;
}

const unpacked = new WeakMap<BufferGeometry, Triangles>();

export function trianglesOf(geometry: BufferGeometry): Triangles {
  let triangles = unpacked.get(geometry);
  if (!triangles) {
    const { position, normal, uv } = geometry.attributes;
    geometry.computeBoundingSphere();
    triangles = {
      positions: Float32Array.from(position.array),
      normals: Float32Array.from(normal.array),
      uvs: uv && Float32Array.from(uv.array),
      corners: Uint32Array.from(
        geometry.index?.array ?? Array(position.count).keys(),
        (vertex) => 3 * vertex,
      ),
      bounds: geometry.boundingSphere ?? new Sphere(),
    };
    unpacked.set(geometry, triangles);
  }
  return triangles;
}
