// Has the kernels draw an area of what a camera sees.
import type { Box2, Plane } from "three";
import { frameId } from "../../frames.ts";
import type { WorldSpec } from "../../spec.ts";
import { edgesOf } from "../raster/wasm.ts";
import { lightsBytes, packLights } from "./lights.ts";
import { type LoadedLook, PART } from "./loaded.ts";
import { drawPart, startArea } from "./passes.ts";
import { evenAreaOf, type PartView, type Sight, type Views } from "./sight.ts";
import { kernels, memory } from "./wasm.ts";

/** MuJoCo takes a part for opaque from here on. */
const OPAQUE = 0.995;

/** It holds addresses, so make one for each use. */
export class Painter {
  readonly #spec: WorldSpec;
  readonly #loaded: LoadedLook;
  readonly #sight: Sight;
  readonly #isPartial: boolean;

  /** With `isPartial`, it draws only in the marked tiles. */
  constructor(spec: WorldSpec, loaded: LoadedLook, sight: Sight, isPartial = false) {
    this.#spec = spec;
    this.#loaded = loaded;
    this.#sight = sight;
    this.#isPartial = isPartial;
  }

  #isOpaque = ({ part }: PartView): boolean => this.#loaded.look.parts[part].opacity >= OPAQUE;
  #idOf = ({ part }: PartView): number => frameId(this.#spec.robot, this.#loaded.look.parts[part].frame);

  #start(views: Views, area: Box2, isForPicture: boolean): PartView[] {
    const { parts, look } = this.#loaded;
    return startArea(parts, views, this.#sight.camera, look.near, area, isForPicture, this.#isPartial);
  }

  #draw(view: PartView, isMirror = false): void {
    const part = this.#loaded.parts[view.part];
    const { floats } = memory();
    floats[part.address / 4 + PART.id] = this.#idOf(view);
    floats[part.address / 4 + PART.isMirror] = Number(isMirror);
    drawPart(part, view, this.#loaded.look.parts[view.part].texture);
  }

  #light({ toCamera }: Views, reflectance: number): void {
    const { look, lights } = this.#loaded;
    packLights(
      memory().floats.subarray(lights / 4),
      look,
      this.#spec.light,
      this.#sight.camera.pose,
      toCamera,
      reflectance,
    );
    kernels().setLights(lights, lightsBytes(look));
  }

  #reflect(views: Views, { normal, constant }: Plane, area: Box2, reflectance: number): void {
    const drawn = this.#start(views, area, true);
    this.#light(views, reflectance);
    kernels().lookIntoMirror(normal.x, normal.y, normal.z, constant);
    for (const view of drawn) if (this.#isOpaque(view)) this.#draw(view);
    kernels().shadeReflection(...edgesOf(area));
  }

  /** Draws an area, whose edges are even, into the kernels' picture. */
  paint(area: Box2): void {
    const { look } = this.#loaded;
    const { direct, mirror } = this.#sight;
    const mirrorArea = mirror?.area.clone().intersect(area);
    if (mirror && mirrorArea && !mirrorArea.isEmpty())
      this.#reflect(mirror, mirror.plane, mirrorArea, mirror.reflectance);
    const drawn = this.#start(direct, area, true);
    this.#light(direct, 1);
    for (const view of drawn) if (this.#isOpaque(view)) this.#draw(view, view.part === mirror?.part);
    kernels().shade(
      ...edgesOf(area),
      look.sky.reduceRight((all, value) => (all << 8) | Math.round(255 * value), 0),
    );
    for (const view of drawn.reverse()) {
      if (this.#isOpaque(view)) continue;
      const edges = edgesOf(view.area.clone().intersect(area));
      kernels().clearOwners(...edges);
      this.#draw(view);
      // MuJoCo blends each such part twice.
      const clearness = 1 - look.parts[view.part].opacity;
      kernels().blend(...edges, 1 - clearness * clearness);
    }
  }

  /** The first pass alone, with the opaque parts at the pixels' centres, for depth and ids. */
  findVisible(shown: (id: number) => boolean = () => true): void {
    for (const view of this.#start(this.#sight.direct, evenAreaOf(this.#sight.camera), false))
      if (this.#isOpaque(view) && shown(this.#idOf(view))) this.#draw(view);
  }
}
