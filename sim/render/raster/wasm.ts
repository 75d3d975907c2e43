// The compiled kernels/ and their memory, which all rasterisers of a thread share. Drawing is synchronous, so none can
// interrupt another. kernels/memory.ts has the layouts.
import { readFileSync } from "node:fs";
import { type Box2, Box3, type BufferGeometry, type DataTexture, Sphere } from "three";
import { packageFile } from "../../package-file.ts";

/** Where a mesh's vertices and corners start, and their sizes in bytes. */
export type MeshAddresses = [vertices: number, vertexBytes: number, corners: number, cornerBytes: number];

type Edges = [left: number, top: number, right: number, bottom: number];

export const edgesOf = ({ min, max }: Box2): Edges => [min.x, min.y, max.x, max.y];

interface Kernels {
  memory: WebAssembly.Memory;
  INPUT: WebAssembly.Global;
  SHADOW_SIDE: WebAssembly.Global;
  allocate(bytes: number): number;
  clear(...edges: Edges): void;
  startShadows(): void;
  castShadow(...mesh: MeshAddresses): void;
  startFrame(width: number, height: number, triangles: number, near: number): void;
  drawMesh(...mesh: [...MeshAddresses, hasTexture: boolean]): void;
  shade(...area: [...Edges, texture: number, side: number, shadows: boolean]): number;
  depthImage(): number;
  idImage(): number;
}

const code = new WebAssembly.Module(readFileSync(packageFile("dist/sim/render/raster/kernels.wasm")));
export const kernels = new WebAssembly.Instance(code).exports as unknown as Kernels;
export const SHADOW_SIDE: number = kernels.SHADOW_SIDE.value;

const INPUT_FLOATS = 36;
const VERTEX_BYTES = 32;
/** Where the second matrix and the paint start in the input. */
export const [TO_ATTRIBUTES, PAINT] = [16, 32];
let inputView = new Float32Array(0);

/** The vectors for the next call. A view of the memory empties when the memory grows, so do not keep it. */
export function input(): Float32Array {
  if (inputView.length === 0)
    inputView = new Float32Array(kernels.memory.buffer, kernels.INPUT.value, INPUT_FLOATS);
  return inputView;
}

export const copyOut = (address: number, bytes: number): ArrayBuffer =>
  kernels.memory.buffer.slice(address, address + bytes);

/** Puts a shaded area in its place in a whole image. */
export function paste(address: number, { min, max }: Box2, rgb: Uint8Array, width: number): void {
  const bytes = 3 * (max.x - min.x);
  const memory = new Uint8Array(kernels.memory.buffer);
  for (let row = min.y, from = address; row < max.y; row++, from += bytes)
    rgb.set(memory.subarray(from, from + bytes), 3 * (row * width + min.x));
}

function copyIn(values: Float32Array | Uint32Array | Uint8Array): number {
  const address = kernels.allocate(values.byteLength);
  new Uint8Array(kernels.memory.buffer, address).set(new Uint8Array(values.buffer));
  return address;
}

/** Geometries and textures are built once and kept, and so are their copies. */
function memoised<Key extends object, Value>(load: (key: Key) => Value): (key: Key) => Value {
  const loaded = new WeakMap<Key, Value>();
  return (key) => {
    const value = loaded.get(key) ?? load(key);
    loaded.set(key, value);
    return value;
  };
}

export interface LoadedMesh {
  addresses: MeshAddresses;
  triangles: number;
  bounds: Sphere;
  box: Box3;
}

export const loadMesh = memoised((geometry: BufferGeometry): LoadedMesh => {
  const { position, normal, uv } = geometry.attributes;
  const vertices = new Float32Array(8 * position.count);
  for (let i = 0; i < position.count; i++) {
    vertices.set([position.getX(i), position.getY(i), position.getZ(i), uv?.getX(i) ?? 0], 8 * i);
    vertices.set([normal.getX(i), normal.getY(i), normal.getZ(i), uv?.getY(i) ?? 0], 8 * i + 4);
  }
  const corners = Uint32Array.from(
    geometry.index?.array ?? Array(position.count).keys(),
    (vertex) => VERTEX_BYTES * vertex,
  );
  geometry.computeBoundingSphere();
  geometry.computeBoundingBox();
  return {
    addresses: [copyIn(vertices), vertices.byteLength, copyIn(corners), corners.byteLength],
    triangles: corners.length / 3,
    bounds: geometry.boundingSphere ?? new Sphere(),
    box: geometry.boundingBox ?? new Box3(),
  };
});

/** Each texel is stored with the three that bilinear filtering needs beside it, so one load fetches all four. */
export const loadTexture = memoised(({ image }: DataTexture): { address: number; side: number } => {
  const [side, rgba] = [image.width, image.data as Uint8Array];
  const quads = new Uint8Array(4 * side * side);
  for (let i = 0; i < quads.length; i++) {
    const [column, row] = [(i >> 2) + (i & 1), Math.floor((i >> 2) / side) + ((i >> 1) & 1)];
    quads[i] = rgba[4 * ((row % side) * side + (column % side))];
  }
  return { address: copyIn(quads), side };
});
