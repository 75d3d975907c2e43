// Looks, meshes and textures in the kernels' memory. A mesh's level or a texture is loaded when it is first drawn.
// A suite's tasks share most of them, so they are kept up to a budget.
import { readAsset, readJsonAsset } from "../../assets.ts";
import type { Image } from "../../camera.ts";
import { clustersOf } from "./clusters.ts";
import { lightsBytes } from "./lights.ts";
import type { Look } from "./look.ts";
import { boundsOf, decodeMesh, type Level, type Mesh, NORMAL, UV, VERTEX_FLOATS } from "./mesh.ts";
import { decodeJpeg, mipmaps } from "./texels.ts";
import { bytesAt, kernels, write } from "./wasm.ts";

/** Enough for the scenes of about one suite. */
const BUDGET_BYTES = 96 << 20;

export interface LoadedMesh extends Mesh {
  /** Of its vertices. */
  address: number;
  /** The least and the greatest x, y and z. */
  bounds: [number, number][];
}

export interface LoadedLook {
  look: Look;
  /** For each part, its mesh and the address of its record. */
  parts: { mesh: LoadedMesh; address: number }[];
  /** Room for its lights. */
  lights: number;
}

const looks = new Map<string, LoadedLook>();
const meshes = new Map<string, LoadedMesh>();
const levels = new Map<Level, { address: number; count: number }>();
const textures = new Map<string, number>();
const blocks: number[] = [];
let usedBytes = 0;

function allocate(bytes: number): number {
  const address = kernels().allocate(bytes);
  blocks.push(address);
  usedBytes += bytes;
  return address;
}

function copyIn(values: ArrayBufferView): number {
  const address = allocate(values.byteLength);
  write(address, values);
  return address;
}

function releaseAll(): void {
  for (const address of blocks.splice(0)) kernels().release(address);
  for (const loaded of [looks, meshes, levels, textures]) loaded.clear();
  usedBytes = 0;
}

function once<Key, Value>(loaded: Map<Key, Value>, key: Key, load: (key: Key) => Value): Value {
  if (!loaded.has(key)) loaded.set(key, load(key));
  return loaded.get(key) as Value;
}

const KERNEL_ORDER = [0, 1, 2, UV, NORMAL, NORMAL + 1, NORMAL + 2, UV + 1];

function loadMesh(hash: string): LoadedMesh {
  const { vertices, levels } = decodeMesh(readAsset(hash));
  const ordered = new Float32Array(vertices.length);
  for (let at = 0; at < vertices.length; at += VERTEX_FLOATS)
    for (let field = 0; field < VERTEX_FLOATS; field++)
      ordered[at + field] = vertices[at + KERNEL_ORDER[field]];
  return {
    vertices,
    levels,
    address: copyIn(ordered),
    bounds: [0, 1, 2].map((axis) => boundsOf(vertices, axis)),
  };
}

const CLUSTER_FLOATS = 12;

/** The address and the number of a level's clusters. */
export const loadedClusters = (mesh: LoadedMesh, level: Level): { address: number; count: number } =>
  once(levels, level, () => {
    const clusters = clustersOf(mesh.vertices, level.indices);
    const corners = new Uint32Array(
      clusters.reduce((sum, { vertices }) => sum + vertices.length, level.indices.length),
    );
    const start = allocate(corners.byteLength);
    const records = new Float32Array(CLUSTER_FLOATS * clusters.length);
    let used = 0;
    const append = (list: ArrayLike<number>): number[] => {
      corners.set(list, used);
      used += list.length;
      return [start + 4 * (used - list.length), start + 4 * used];
    };
    for (const [i, { bounds, vertices, indices }] of clusters.entries()) {
      records.set(bounds, CLUSTER_FLOATS * i);
      new Uint32Array(records.buffer).set(
        [...append(vertices), ...append(indices)],
        CLUSTER_FLOATS * i + bounds.length,
      );
    }
    write(
      start,
      corners.map((index) => 16 * index),
    );
    return { address: copyIn(records), count: clusters.length };
  });

function loadWithBorder({ width, height, data }: Image): number {
  const address = allocate(4 * (width + 2) * (height + 2));
  const texels = new Uint32Array(bytesAt(address).buffer, address);
  for (let row = -1, to = 0; row <= height; row++) {
    const start = 3 * width * ((row + height) % height);
    for (let column = -1; column <= width; column++, to++) {
      const from = start + 3 * (column < 0 ? width - 1 : column === width ? 0 : column);
      texels[to] = data[from] | (data[from + 1] << 8) | (data[from + 2] << 16);
    }
  }
  return address;
}

/** The entries of a texture. See kernels/texture.ts. */
const ENTRIES = 16;

function loadTexture(hash: string): number {
  const images = mipmaps(decodeJpeg(readAsset(hash)));
  const addresses = images.map(loadWithBorder);
  const entries = new Uint32Array(4 * ENTRIES);
  for (let entry = 0; entry < ENTRIES; entry++) {
    const level = Math.min(entry, images.length - 1);
    const { width, height } = images[level];
    new Float32Array(entries.buffer).set([256 * width, 256 * height], 4 * entry);
    entries.set([4 | ((4 * (width + 2)) << 16), addresses[level]], 4 * entry + 2);
  }
  return copyIn(entries);
}

export const loadedTexture = (hash: string): number => once(textures, hash, loadTexture);

/** In a part's record, as counts of 4 bytes. */
export const PART = {
  color: 16,
  isMirror: 19,
  emission: 20,
  id: 23,
  texture: 24,
  vertices: 25,
  length: 28,
} as const;

function loadLook(hash: string): LoadedLook {
  if (usedBytes > BUDGET_BYTES) releaseAll();
  const look = readJsonAsset<Look>(hash);
  const parts = look.parts.map((part) => {
    const mesh = once(meshes, part.mesh, loadMesh);
    const record = new Float32Array(PART.length);
    record.set(part.color, PART.color);
    record.set([part.emission, part.specular, part.shininess], PART.emission);
    new Uint32Array(record.buffer)[PART.vertices] = mesh.address;
    return { mesh, address: copyIn(record) };
  });
  return { look, parts, lights: allocate(lightsBytes(look)) };
}

/** All addresses hold until another look is asked for. */
export const loadedLook = (hash: string): LoadedLook => once(looks, hash, loadLook);
