// The compiled kernels/ and their memory, which all imported and textured scenes of a thread share. kernels/layout.ts has the layouts.
import { readFileSync } from "node:fs";
import { packageFile } from "../../package-file.ts";
import type { ImageKernels } from "../raster/lazy-frame.ts";
import type { MeshAddresses } from "../raster/wasm.ts";

type Edges = [left: number, top: number, right: number, bottom: number];
type Lens = [width: number, height: number, fx: number, fy: number, cx: number, cy: number, near: number];

interface Kernels extends ImageKernels {
  INPUT: WebAssembly.Global;
  DAYLIGHT: WebAssembly.Global;
  SHADOW_SIDE: WebAssembly.Global;
  OCCLUSION_SIDE: WebAssembly.Global;
  TILE: WebAssembly.Global;
  allocate(bytes: number): number;
  release(address: number): void;
  setLights(address: number, bytes: number): void;
  startFrame(...frame: [...Lens, triangles: number, isForPicture: boolean]): void;
  clearTiles(width: number, height: number): number;
  drawOnlyIn(...edges: Edges): void;
  markPart(part: number, clusters: number, clusterCount: number): void;
  setPartial(isPartial: boolean): void;
  clear(...edges: Edges): void;
  clearOwners(...edges: Edges): void;
  lookIntoMirror(x: number, y: number, z: number, offset: number): void;
  drawPart(part: number, clusters: number, clusterCount: number): number;
  shade(...area: [...Edges, sky: number]): void;
  shadeReflection(...edges: Edges): void;
  rgbRows(...edges: Edges): number;
  blend(...area: [...Edges, opacity: number]): void;
  startShadows(): void;
  clearShadows(...edges: Edges): void;
  castShadow(...mesh: MeshAddresses): void;
  findOcclusion(): void;
  lightAtPixels(): void;
  shadeSurfaces(...area: [...Edges, sky: number]): void;
}

let instance: Kernels | undefined;

/** Compiled at the first call, as most runs have no such scene. */
export function kernels(): Kernels {
  instance ??= new WebAssembly.Instance(
    new WebAssembly.Module(readFileSync(packageFile("dist/sim/render/imported/kernels.wasm"))),
  ).exports as unknown as Kernels;
  return instance;
}

let views = { bytes: new Uint8Array(), floats: new Float32Array(), words: new Uint32Array() };

/** A view of the memory empties when the memory grows, so do not keep it. */
export function memory(): typeof views {
  if (views.bytes.length > 0) return views;
  const { buffer } = kernels().memory;
  views = { bytes: new Uint8Array(buffer), floats: new Float32Array(buffer), words: new Uint32Array(buffer) };
  return views;
}

export const bytesAt = (address: number, length: number): Uint8Array =>
  memory().bytes.subarray(address, address + length);

export function write(address: number, values: ArrayBufferView): void {
  memory().bytes.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), address);
}
