// Looks, meshes and textures in the kernels' memory. A mesh's level or a texture is loaded when it is first drawn.
// A suite's tasks share most of them, so they are kept up to a budget.
import { readAsset, readJsonAsset } from "../../assets.ts";
import type { Image } from "../../camera.ts";
import { once } from "../../once.ts";
import type { MeshAddresses } from "../raster/wasm.ts";
import { packClusters } from "./clusters.ts";
import { lightsBytes } from "./lights.ts";
import type { Look } from "./look.ts";
import { boundsOf, decodeMesh, type Level, type Mesh, VERTEX_FLOATS } from "./mesh.ts";
import { decodeJpeg, mipmaps } from "./texels.ts";
import { kernels, memory, write } from "./wasm.ts";

/**
 * Enough for the scenes of about one suite. Beyond it, the next new episode releases everything. What the episodes in flight
 * then load again does not count, or they would release each other's scenes at every frame.
 */
const BUDGET_BYTES = 96 << 20;

export interface LoadedMesh extends Mesh {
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
const casters = new Map<Mesh, MeshAddresses>();
const textures = new Map<string | Image, number>();
let worlds = new WeakMap<object, unknown>();
const blocks: number[] = [];
let usedBytes = 0;
let releases = 0;
/** For each renderer, the number of releases before its first frame. */
const releasesBefore = new WeakMap<object, number>();
/** The renderer that now draws has lost its scene to a release. */
let isReloading = false;

function spend(bytes: number): void {
  if (!isReloading) usedBytes += bytes;
}

function allocate(bytes: number): number {
  const address = kernels().allocate(bytes);
  blocks.push(address);
  spend(bytes);
  return address;
}

export function copyIn(values: ArrayBufferView): number {
  const address = allocate(values.byteLength);
  write(address, values);
  return address;
}

function releaseAll(): void {
  for (const address of blocks.splice(0)) kernels().release(address);
  for (const loaded of [looks, meshes, levels, casters, textures]) loaded.clear();
  worlds = new WeakMap();
  usedBytes = 0;
  releases++;
}

function startDrawing(renderer: object, isLoaded: boolean): void {
  if (!releasesBefore.has(renderer)) {
    if (!isLoaded && usedBytes > BUDGET_BYTES) releaseAll();
    releasesBefore.set(renderer, releases);
  }
  isReloading = releasesBefore.get(renderer) !== releases;
}

function withBounds(mesh: Mesh): LoadedMesh {
  // It stays in JavaScript's memory.
  spend(mesh.levels.reduce((sum, { indices }) => sum + indices.byteLength, mesh.vertices.byteLength));
  return { ...mesh, bounds: [0, 1, 2].map((axis) => boundsOf(mesh.vertices, axis)) };
}

/** The key is an asset's hash, unless `make` gives the mesh. */
export const loadedMesh = (key: string, make = (): Mesh => decodeMesh(readAsset(key))): LoadedMesh =>
  once(meshes, key, () => withBounds(make()));

/** Metres. A mesh that lay further from what is drawn would shade it in patches. */
const CASTER_ERROR = 0.0005;

/** A mesh as ../raster/kernels/shadow.ts takes it. */
export const loadedCaster = (mesh: Mesh): MeshAddresses =>
  once(casters, mesh, () => {
    const { indices, vertexCount } =
      mesh.levels.findLast(({ error }) => error <= CASTER_ERROR) ?? mesh.levels[0];
    const vertices = mesh.vertices.subarray(0, VERTEX_FLOATS * vertexCount);
    const corners = indices.map((vertex) => 4 * VERTEX_FLOATS * vertex);
    return [copyIn(vertices), vertices.byteLength, copyIn(corners), corners.byteLength];
  });

/** The address and the number of a level's clusters. */
export const loadedClusters = (mesh: Mesh, level: Level): { address: number; count: number } =>
  once(levels, level, () => {
    const { address, count, bytes } = packClusters(mesh, level.indices, allocate);
    write(address, bytes);
    return { address, count };
  });

function loadWithBorder({ width, height, data }: Image): number {
  const address = allocate(4 * (width + 2) * (height + 2));
  const texels = memory().words.subarray(address / 4);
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

function loadTexture(source: string | Image): number {
  const images = mipmaps(typeof source === "string" ? decodeJpeg(readAsset(source)) : source);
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

/** Takes the hash of a JPEG, or an image. */
export const loadedTexture = (source: string | Image): number => once(textures, source, loadTexture);

/** In a part's record, as counts of 4 bytes. */
export const PART = {
  color: 16,
  isMirror: 19,
  emission: 20,
  id: 23,
  isTextured: 24,
  texture: 25,
  role: 26,
  length: 28,
} as const;

function loadLook(hash: string): LoadedLook {
  const look = readJsonAsset<Look>(hash);
  const parts = look.parts.map((part) => {
    const mesh = loadedMesh(part.mesh);
    const record = new Float32Array(PART.length);
    record.set(part.color, PART.color);
    record.set([part.emission, part.specular, part.shininess], PART.emission);
    record[PART.isTextured] = Number(part.texture !== undefined);
    return { mesh, address: copyIn(record) };
  });
  return { look, parts, lights: allocate(lightsBytes(look)) };
}

/** All addresses hold until another look is asked for. */
export function loadedLook(renderer: object, hash: string): LoadedLook {
  startDrawing(renderer, looks.has(hash));
  return once(looks, hash, loadLook);
}

/** Loads what a world with no stored look needs, once for as long as the world lives and the budget lasts. */
export function keptFor<World extends object, Value>(world: World, load: (world: World) => Value): Value {
  startDrawing(world, worlds.has(world));
  if (!worlds.has(world)) worlds.set(world, load(world));
  return worlds.get(world) as Value;
}
