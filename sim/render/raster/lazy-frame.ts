import type { Frame, ImageSize } from "../../camera.ts";

/** Kernels that can make these images of their last first pass. Each returns an address in `memory`. */
export interface ImageKernels {
  memory: WebAssembly.Memory;
  depthImage(): number;
  idImage(): number;
}

/**
 * Few callers read depth or ids, so each is made when it is first read. This must be a class: V8 puts the getters of an
 * object literal in its old generation, where they would keep every frame's pixels until a full collection.
 */
export class LazyFrame implements Frame {
  readonly width: number;
  readonly height: number;
  readonly rgb: Uint8Array;
  readonly #findVisible: () => ImageKernels;
  #depth: Float32Array | undefined;
  #ids: Uint8Array | undefined;

  /** `findVisible` puts the frame's first pass in some kernels' buffers, and returns those kernels. */
  constructor({ width, height }: ImageSize, rgb: Uint8Array, findVisible: () => ImageKernels) {
    this.width = width;
    this.height = height;
    this.rgb = rgb;
    this.#findVisible = findVisible;
  }

  #read(image: "depthImage" | "idImage", bytes: number): ArrayBuffer {
    const kernels = this.#findVisible();
    const address = kernels[image]();
    return kernels.memory.buffer.slice(address, address + bytes * this.width * this.height);
  }

  get depth(): Float32Array {
    this.#depth ??= new Float32Array(this.#read("depthImage", 4));
    return this.#depth;
  }

  get ids(): Uint8Array {
    this.#ids ??= new Uint8Array(this.#read("idImage", 1));
    return this.#ids;
  }
}
