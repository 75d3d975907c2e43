import { Color } from "three";
import { type Calibration, type Frame, NEAR } from "../../camera.ts";
import type { WorldSpec, WorldState } from "../../spec.ts";
import { BACKGROUND } from "../graph.ts";
import { drawPart, shadedFrame, startArea } from "../imported/passes.ts";
import { evenAreaOf, sightOf, type Views } from "../imported/sight.ts";
import { bytesAt, kernels } from "../imported/wasm.ts";
import { type ImageKernels, LazyFrame } from "../raster/lazy-frame.ts";
import { edgesOf } from "../raster/wasm.ts";
import type { Renderer } from "../renderer.ts";
import { Daylight } from "./daylight.ts";
import { loadedParts } from "./loaded.ts";

/** With red in its lowest byte. */
const SKY = Buffer.from(new Color(BACKGROUND).getHexString(), "hex").readUIntLE(0, 3);

/**
 * Draws one of tableloop's own worlds with textures, vertex colours, highlights and antialiasing, in this thread and with
 * the same bytes on every run. It shares its first pass and its textures with imported scenes.
 */
export class TexturedRasteriser implements Renderer {
  readonly #spec: WorldSpec;
  readonly #daylight: Daylight;

  constructor(spec: WorldSpec) {
    this.#spec = spec;
    this.#daylight = new Daylight(spec);
  }

  #findVisible(
    state: WorldState,
    camera: Calibration,
    isForPicture: boolean,
    shown?: (id: number) => boolean,
  ): Views {
    const parts = loadedParts(this.#spec).filter(({ id }) => shown?.(id) ?? true);
    const { direct } = sightOf(this.#spec, { look: { parts, near: NEAR }, parts }, state, camera);
    const views = startArea(parts, direct, camera, NEAR, evenAreaOf(camera), isForPicture);
    kernels().lightAtPixels();
    for (const view of views) {
      const part = parts[view.part];
      drawPart(part, view, isForPicture ? part.texture : undefined);
    }
    return direct;
  }

  #labels(state: WorldState, camera: Calibration, shown?: (id: number) => boolean): ImageKernels {
    this.#findVisible(state, camera, false, shown);
    return kernels();
  }

  render(state: WorldState, camera: Calibration): Frame {
    this.#daylight.map(loadedParts(this.#spec), state);
    this.#daylight.aim(this.#findVisible(state, camera, true).toCamera);
    kernels().shadeSurfaces(...edgesOf(evenAreaOf(camera)), SKY);
    return new LazyFrame(camera, shadedFrame(camera), () => this.#labels(state, camera));
  }

  /** The id image alone, as if only the objects with a `shown` id were there. */
  ids(state: WorldState, camera: Calibration, shown: (id: number) => boolean): Uint8Array {
    return bytesAt(this.#labels(state, camera, shown).idImage(), camera.width * camera.height).slice();
  }
}
