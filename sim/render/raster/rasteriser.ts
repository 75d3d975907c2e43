import type { Box2 } from "three";
import { type Calibration, type Frame, square } from "../../camera.ts";
import { type Pose, samePose } from "../../pose.ts";
import type { WorldSpec, WorldState } from "../../spec.ts";
import type { Renderer } from "../renderer.ts";
import {
  areaOf,
  bandsOver,
  moved,
  pixelsOf,
  type ShadowBox,
  sameLens,
  texelsOf,
  unionOf,
} from "./changes.ts";
import { LazyFrame } from "./lazy-frame.ts";
import { viewMatrix } from "./matrices.ts";
import { Painter } from "./painter.ts";
import { copyOut, kernels, paste, SHADOW_SIDE } from "./wasm.ts";

const WHOLE_MAP = areaOf(square(SHADOW_SIDE));

/** What the thread's one shadow map now shows. All cameras share it. */
let shadowed: { painter: Painter; shadowBoxes: readonly ShadowBox[] } | undefined;
/** The frame whose whole first pass the thread's buffers now hold. */
let visible: Frame | undefined;

/**
 * Draws in this thread, with no browser or GPU, and gives the same bytes on every run. In the shadow map and the main
 * camera's picture, it draws only what has changed.
 */
export class Rasteriser implements Renderer {
  readonly #painter: Painter;
  readonly #shadows: boolean;
  readonly #mainPose: Pose;
  /** The main camera's last picture, and what it shows. */
  #kept: { camera: Calibration; rgb: Uint8Array; shadowBoxes: readonly ShadowBox[] } | undefined;

  constructor(spec: WorldSpec, { shadows = true } = {}) {
    this.#painter = new Painter(spec);
    this.#shadows = shadows;
    this.#mainPose = spec.cameras.main.pose;
  }

  #castShadows(): void {
    const painter = this.#painter;
    const { shadowBoxes } = painter;
    const before = shadowed?.painter === painter ? shadowed.shadowBoxes : undefined;
    shadowed = { painter, shadowBoxes };
    const area = before ? unionOf(moved(before, shadowBoxes).map(texelsOf)).intersect(WHOLE_MAP) : WHOLE_MAP;
    if (!area.isEmpty()) painter.castShadows(area);
  }

  #findVisible(camera: Calibration, area: Box2 = areaOf(camera), shown?: (id: number) => boolean): void {
    visible = undefined;
    this.#painter.findVisible(camera, area, shown);
  }

  #draw(camera: Calibration): Uint8Array {
    this.#findVisible(camera);
    const address = this.#painter.shader(camera, this.#shadows)(areaOf(camera));
    return new Uint8Array(copyOut(address, 3 * camera.width * camera.height));
  }

  #drawChanges(camera: Calibration): Uint8Array {
    const [kept, painter] = [this.#kept, this.#painter];
    const { shadowBoxes, fromShadow } = painter;
    const lowest = this.#shadows ? painter.lowest : Infinity;
    if (!kept || !sameLens(kept.camera, camera)) {
      this.#kept = { camera, rgb: this.#draw(camera), shadowBoxes };
      return this.#kept.rgb.slice();
    }
    const toView = viewMatrix(camera).multiply(fromShadow);
    const changed = moved(kept.shadowBoxes, shadowBoxes).map((shadowBox) =>
      pixelsOf(shadowBox, fromShadow, toView, lowest),
    );
    const bands = bandsOver(changed, camera);
    if (bands.length > 0) this.#findVisible(camera, unionOf(bands));
    const shade = painter.shader(camera, this.#shadows);
    for (const band of bands) paste(shade(band), band, kept.rgb, camera.width);
    kept.shadowBoxes = shadowBoxes;
    return kept.rgb.slice();
  }

  render(state: WorldState, camera: Calibration): Frame {
    this.#painter.pose(state);
    if (this.#shadows) this.#castShadows();
    const isMain = samePose(camera.pose, this.#mainPose);
    const rgb = isMain ? this.#drawChanges(camera) : this.#draw(camera);
    const frame = new LazyFrame(camera, rgb, () => {
      this.#painter.pose(state);
      if (visible !== frame) this.#findVisible(camera);
      visible = frame;
      return kernels;
    });
    if (!isMain) visible = frame;
    return frame;
  }

  /** The id image alone, as if only the objects with a `shown` id were there. */
  ids(state: WorldState, camera: Calibration, shown: (id: number) => boolean): Uint8Array {
    this.#painter.pose(state);
    this.#findVisible(camera, areaOf(camera), shown);
    return new Uint8Array(copyOut(kernels.idImage(), camera.width * camera.height));
  }
}
