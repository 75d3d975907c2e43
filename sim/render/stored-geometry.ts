import type { BufferGeometry } from "three";
import { readAsset } from "../assets.ts";
import { geometryOfMesh } from "./geometry.ts";
import { decodeMesh } from "./imported/mesh.ts";

const read = new Map<string, BufferGeometry>();

/** The triangles of the stored mesh with this hash. They are shared, and must not be changed. */
export function storedGeometry(hash: string): BufferGeometry {
  const geometry = read.get(hash) ?? geometryOfMesh(decodeMesh(readAsset(hash)));
  read.set(hash, geometry);
  return geometry;
}
