// The compiled kernels/ and their memory, which all imported scenes of a thread share. kernels/layout.ts has the layouts.
import { readFileSync } from "node:fs";
import { packageFile } from "../../package-file.ts";
import type { ImageKernels } from "../raster/lazy-frame.ts";

type Edges = [left: number, top: number, right: number, bottom: number];
type Lens = [width: number, height: number, fx: number, fy: number, cx: number, cy: number, near: number];

interface Kernels extends ImageKernels {
  allocate(bytes: number): number;
  release(address: number): void;
  setLights(address: number, bytes: number): void;
  startFrame(...frame: [...Lens, vertices: number, triangles: number, antialiased: boolean]): void;
  clear(...edges: Edges): void;
  clearOwners(...edges: Edges): void;
  lookIntoMirror(x: number, y: number, z: number, offset: number): void;
  drawPart(part: number, vertices: number, clusters: number, clusterCount: number): number;
  shade(...area: [...Edges, sky: number]): void;
  shadeReflection(...edges: Edges): void;
  rgbRows(...edges: Edges): number;
  blend(...area: [...Edges, opacity: number]): void;
}

let instance: Kernels | undefined;

/** Compiled at the first call, as most runs have no imported scene. */
export function kernels(): Kernels {
  instance ??= new WebAssembly.Instance(
    new WebAssembly.Module(readFileSync(packageFile("dist/sim/render/imported/kernels.wasm"))),
  ).exports as unknown as Kernels;
  return instance;
}

/** A view of the memory empties when the memory grows, so do not keep it. */
export const bytesAt = (address: number, length?: number): Uint8Array =>
  new Uint8Array(kernels().memory.buffer, address, length);

export function write(address: number, values: ArrayBufferView): void {
  bytesAt(address).set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
}
