// How much of each thing the cameras show at a recorded step.
import type { Box } from "../../policies/parts.ts";
import { REFERENCE_SIDE } from "../../scenes/placement/workspace.ts";
import type { Scene } from "../../scenes/scene.ts";
import { calibrate, ID, square } from "../../sim/camera.ts";
import type { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import type { CameraName, WorldState } from "../../sim/spec.ts";

/** In pixels of an image at 224 x 224. */
export interface Glimpse {
  pixels: number;
  /** Of the pixels that it would have if nothing were in front. */
  share: number;
  /** Around all of those. Missing if it is out of the frame. */
  box?: Box;
}

/** Each id image is drawn when it is first needed. */
export class View {
  readonly #scene: Scene;
  readonly #state: WorldState;
  readonly #rasteriser: Rasteriser;
  readonly #whole: Partial<Record<CameraName, Uint8Array>> = {};
  readonly #glimpses: Record<CameraName, Glimpse[]> = { main: [], wrist: [] };

  constructor(scene: Scene, state: WorldState, rasteriser: Rasteriser) {
    this.#scene = scene;
    this.#state = state;
    this.#rasteriser = rasteriser;
  }

  #ids(camera: CameraName, shown: (id: number) => boolean): Uint8Array {
    const view = calibrate(this.#scene.world.cameras[camera], this.#state.robot.hand, square(REFERENCE_SIDE));
    return this.#rasteriser.ids(this.#state, view, shown);
  }

  #measure(thing: number, camera: CameraName): Glimpse {
    const { body, base } = this.#scene.things[thing];
    const alone = this.#ids(camera, (id) => id === ID.firstBody + body || id === ID.firstBody + base);
    this.#whole[camera] ??= this.#ids(camera, () => true);
    const whole = this.#whole[camera];
    let [all, pixels, left, top, right, bottom] = [0, 0, REFERENCE_SIDE, REFERENCE_SIDE, 0, 0];
    for (let i = 0; i < alone.length; i++) {
      if (alone[i] === 0) continue;
      const x = i % REFERENCE_SIDE;
      bottom = (i - x) / REFERENCE_SIDE + 1;
      top = Math.min(top, bottom - 1);
      left = Math.min(left, x);
      right = Math.max(right, x + 1);
      all++;
      if (whole[i] === alone[i]) pixels++;
    }
    return all === 0
      ? { pixels, share: 0 }
      : { pixels, share: pixels / all, box: [left, top, right, bottom] };
  }

  glimpse(thing: number, camera: CameraName): Glimpse {
    this.#glimpses[camera][thing] ??= this.#measure(thing, camera);
    return this.#glimpses[camera][thing];
  }
}
