// Has the kernels draw an area of what a camera sees.
import type { Box2, Plane } from "three";
import type { Calibration } from "../../camera.ts";
import { frameId } from "../../frames.ts";
import type { WorldSpec } from "../../spec.ts";
import { edgesOf } from "../raster/wasm.ts";
import { lightsBytes, packLights } from "./lights.ts";
import { type LoadedLook, loadedClusters, loadedTexture, PART } from "./loaded.ts";
import { evenAreaOf, type PartView, type Sight, type Views } from "./sight.ts";
import { bytesAt, kernels, memory } from "./wasm.ts";

/** MuJoCo takes a part for opaque from here on. */
const OPAQUE = 0.995;

/** It holds addresses, so make one for each use. */
export class Painter {
  readonly #spec: WorldSpec;
  readonly #loaded: LoadedLook;
  readonly #sight: Sight;

  constructor(spec: WorldSpec, loaded: LoadedLook, sight: Sight) {
    this.#spec = spec;
    this.#loaded = loaded;
    this.#sight = sight;
  }

  #isOpaque = ({ part }: PartView): boolean => this.#loaded.look.parts[part].opacity >= OPAQUE;
  #idOf = ({ part }: PartView): number => frameId(this.#spec.robot, this.#loaded.look.parts[part].frame);

  /** Empties an area, and lists the parts that may show there. The nearest come first, to hide the others early. */
  #start({ parts }: Views, area: Box2, isForPicture: boolean): PartView[] {
    const views = parts.filter((view): view is PartView => view?.area.intersectsBox(area) ?? false);
    let triangles = 0;
    for (const { part, level } of views)
      triangles += this.#loaded.parts[part].mesh.levels[level].indices.length / 3;
    const { width, height, fx, fy, cx, cy } = this.#sight.camera;
    kernels().startFrame(width, height, fx, fy, cx, cy, this.#loaded.look.near, triangles, isForPicture);
    kernels().clear(...edgesOf(area));
    return views.sort((a, b) => a.farthest - b.farthest);
  }

  #draw(view: PartView, isMirror = false): void {
    const { address, mesh } = this.#loaded.parts[view.part];
    const level = mesh.levels[view.level];
    const clusters = loadedClusters(mesh, level);
    const { floats } = memory();
    view.matrix.toArray(floats, address / 4);
    floats[address / 4 + PART.id] = this.#idOf(view);
    floats[address / 4 + PART.isMirror] = Number(isMirror);
    if (!kernels().drawPart(address, clusters.address, clusters.count)) return;
    const { texture } = this.#loaded.look.parts[view.part];
    const loaded = texture ? loadedTexture(texture) : 0;
    memory().words[address / 4 + PART.texture] = loaded;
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

  /** Draws an area, whose edges are even, into the frame's `rgb`. */
  paint(area: Box2, rgb: Uint8Array): void {
    const { look } = this.#loaded;
    const { direct, mirror, camera } = this.#sight;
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
    copyArea(area, camera, rgb);
  }

  /** The first pass alone, with the opaque parts at the pixels' centres, for depth and ids. */
  findVisible(shown: (id: number) => boolean = () => true): void {
    for (const view of this.#start(this.#sight.direct, evenAreaOf(this.#sight.camera), false))
      if (this.#isOpaque(view) && shown(this.#idOf(view))) this.#draw(view);
  }
}

function copyArea({ min, max }: Box2, { width, height }: Calibration, rgb: Uint8Array): void {
  const [right, bottom] = [Math.min(width, max.x), Math.min(height, max.y)];
  const shaded = bytesAt(kernels().rgbRows(min.x, min.y, right, bottom), rgb.length);
  const copy = (start: number, end: number) => rgb.set(shaded.subarray(3 * start, 3 * end), 3 * start);
  if (right - min.x === width) copy(min.y * width, bottom * width);
  else for (let row = min.y; row < bottom; row++) copy(row * width + min.x, row * width + right);
}
