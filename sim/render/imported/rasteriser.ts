import type { Calibration, Frame } from "../../camera.ts";
import { samePose } from "../../pose.ts";
import type { WorldSpec, WorldState } from "../../spec.ts";
import { sameLens } from "../raster/changes.ts";
import { type ImageKernels, LazyFrame } from "../raster/lazy-frame.ts";
import type { Renderer } from "../renderer.ts";
import { copyChanges, markChanges } from "./changed-tiles.ts";
import { type LoadedLook, loadedLook } from "./loaded.ts";
import { Painter } from "./painter.ts";
import { shadedFrame } from "./passes.ts";
import { evenAreaOf, type Sight, sightOf } from "./sight.ts";
import { bytesAt, kernels } from "./wasm.ts";

interface Picture {
  sight: Sight;
  rgb: Uint8Array;
}

/**
 * Draws an imported scene as MuJoCo's OpenGL renderer does, in this thread, with the same bytes on every run. In the main
 * camera's picture it draws only what has changed.
 */
export class ImportedRasteriser implements Renderer {
  readonly #spec: WorldSpec;
  readonly #look: string;
  /** The main camera's last picture. */
  #kept: Picture | undefined;

  constructor(spec: WorldSpec, look: string) {
    this.#spec = spec;
    this.#look = look;
  }

  #drawAll(loaded: LoadedLook, sight: Sight): Uint8Array {
    new Painter(this.#spec, loaded, sight).paint(evenAreaOf(sight.camera));
    return shadedFrame(sight.camera);
  }

  #drawChanges(loaded: LoadedLook, sight: Sight, kept: Picture): Uint8Array {
    const changes = markChanges(loaded, kept.sight, sight);
    if (changes.area.isEmpty()) return kept.rgb;
    new Painter(this.#spec, loaded, sight, true).paint(changes.area);
    copyChanges(changes, sight.camera, kept.rgb);
    return kept.rgb;
  }

  #draw(state: WorldState, camera: Calibration): Uint8Array {
    const loaded = loadedLook(this, this.#look);
    const sight = sightOf(this.#spec, loaded, state, camera);
    const isMain = samePose(camera.pose, this.#spec.cameras.main.pose);
    const kept = isMain && this.#kept && sameLens(this.#kept.sight.camera, camera) ? this.#kept : undefined;
    const rgb = kept ? this.#drawChanges(loaded, sight, kept) : this.#drawAll(loaded, sight);
    if (!isMain) return rgb;
    this.#kept = { sight, rgb };
    return rgb.slice();
  }

  #findVisible(state: WorldState, camera: Calibration, shown?: (id: number) => boolean): ImageKernels {
    const loaded = loadedLook(this, this.#look);
    new Painter(this.#spec, loaded, sightOf(this.#spec, loaded, state, camera)).findVisible(shown);
    return kernels();
  }

  render(state: WorldState, camera: Calibration): Frame {
    return new LazyFrame(camera, this.#draw(state, camera), () => this.#findVisible(state, camera));
  }

  /** The id image alone, as if only the objects with a `shown` id were there. */
  ids(state: WorldState, camera: Calibration, shown: (id: number) => boolean): Uint8Array {
    return bytesAt(this.#findVisible(state, camera, shown).idImage(), camera.width * camera.height).slice();
  }
}
