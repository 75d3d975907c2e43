import type { Frame, ImageSize } from "../../camera.ts";
import { copyOut, kernels } from "./wasm.ts";

/**
 * Few callers read depth or ids, so each is made when it is first read. This must be a class: V8 puts the getters of an
 * object literal in its old generation, where they would keep every frame's pixels until a full collection.
 */
export class LazyFrame implements Frame {
  readonly width: number;
  readonly height: number;
  readonly rgb: Uint8Array;
  readonly #findVisible: () => void;
  #depth: Float32Array | undefined;
  #ids: Uint8Array | undefined;

  /** `findVisible` puts the frame's first pass in the kernels' buffers. */
  constructor({ width, height }: ImageSize, rgb: Uint8Array, findVisible: () => void) {
    this.width = width;
    this.height = height;
    this.rgb = rgb;
    this.#findVisible = findVisible;
  }

  #read(image: () => number, bytes: number): ArrayBuffer {
    this.#findVisible();
    return copyOut(image(), bytes * this.width * this.height);
  }

  get depth(): Float32Array {
    this.#depth ??= new Float32Array(this.#read(kernels.depthImage, 4));
    return this.#depth;
  }

  get ids(): Uint8Array {
    this.#ids ??= new Uint8Array(this.#read(kernels.idImage, 1));
    return this.#ids;
  }
}
