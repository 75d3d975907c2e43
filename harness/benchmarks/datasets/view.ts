// How much of each object the cameras show at a recorded step.
import type { Box } from "../../../policies/parts.ts";
import { REFERENCE_SIDE } from "../../../scenes/placement/workspace.ts";
import { hasId, holderOf, type Scene } from "../../../scenes/scene.ts";
import { cameraView, ID, type Pixel, square } from "../../../sim/camera.ts";
import { type AnyRasteriser, isRasteriser, rasteriserFor } from "../../../sim/render/rasteriser-for.ts";
import type { Renderer } from "../../../sim/render/renderer.ts";
import type { CameraName, WorldState } from "../../../sim/spec.ts";

/** In pixels of an image at 224 x 224. */
export interface Visibility {
  pixels: number;
  /** The share of the object that is not occluded. */
  share: number;
  /** The box around the whole object, occluded parts included. Missing if it is out of the frame. */
  box?: Box;
}

/** From pixels of an image at 224 x 224 to those of one with another side. */
export const toImageSide = (
  pixels: readonly number[] | null | undefined,
  side: number,
): number[] | undefined => pixels?.map((value) => (value * side) / REFERENCE_SIDE);

function boxAround(ids: Uint8Array, wanted: (id: number) => boolean): Box | undefined {
  let [left, top, right, bottom] = [REFERENCE_SIDE, REFERENCE_SIDE, 0, 0];
  for (let i = 0; i < ids.length; i++) {
    if (!wanted(ids[i])) continue;
    const x = i % REFERENCE_SIDE;
    bottom = (i - x) / REFERENCE_SIDE + 1;
    top = Math.min(top, bottom - 1);
    left = Math.min(left, x);
    right = Math.max(right, x + 1);
  }
  return bottom > 0 ? [left, top, right, bottom] : undefined;
}

/** Measures objects in segmentation images of one step. Each image is drawn when it is first needed. */
export class View {
  readonly #scene: Scene;
  readonly #state: WorldState;
  readonly #rasteriser: AnyRasteriser;
  readonly #whole: Partial<Record<CameraName, Uint8Array>> = {};
  readonly #visibilities: Record<CameraName, Visibility[]> = { main: [], wrist: [] };

  constructor(scene: Scene, state: WorldState, renderer?: Renderer) {
    this.#scene = scene;
    this.#state = state;
    this.#rasteriser = isRasteriser(renderer) ? renderer : rasteriserFor(scene.world);
  }

  #ids(camera: CameraName, shown: (id: number) => boolean): Uint8Array {
    const view = cameraView(this.#scene.world, camera, this.#state.robot, square(REFERENCE_SIDE));
    return this.#rasteriser.ids(this.#state, view, shown);
  }

  #all(camera: CameraName): Uint8Array {
    this.#whole[camera] ??= this.#ids(camera, () => true);
    return this.#whole[camera];
  }

  #measure(object: number, camera: CameraName): Visibility {
    const alone = this.#ids(camera, (id) => hasId(this.#scene.objects[object], id));
    const whole = this.#all(camera);
    let [all, pixels] = [0, 0];
    for (let i = 0; i < alone.length; i++) {
      if (alone[i] === 0) continue;
      all++;
      if (whole[i] === alone[i]) pixels++;
    }
    return { pixels, share: all && pixels / all, box: boxAround(alone, (id) => id !== 0) };
  }

  /** The box around the visible pixels of the part that holds objects. For a closed drawer, that is its front. */
  shownOf(object: number): Box | undefined {
    const holder = ID.firstBody + holderOf(this.#scene.objects[object]);
    return boxAround(this.#all("main"), (id) => id === holder);
  }

  /** The body that the main camera sees at a pixel. It is negative for the table, the robot and the background. */
  bodyAt([x, y]: Pixel): number {
    return this.#all("main")[Math.floor(y) * REFERENCE_SIDE + Math.floor(x)] - ID.firstBody;
  }

  visibility(object: number, camera: CameraName): Visibility {
    this.#visibilities[camera][object] ??= this.#measure(object, camera);
    return this.#visibilities[camera][object];
  }
}
