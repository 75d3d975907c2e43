// A textured world's sun and sky: their shadow map and occlusion map, and `DAYLIGHT` of ../imported/kernels/surfaces.ts.
import { Color, Matrix4, Vector3 } from "three";
import { ID } from "../../camera.ts";
import { framePoses } from "../../frames.ts";
import { compose, UP } from "../../pose.ts";
import type { WorldSpec, WorldState } from "../../spec.ts";
import { GROUND_LIGHT, SHADOW_CENTRE, SHADOW_REACH, sunOf } from "../graph.ts";
import { loadedCaster } from "../imported/loaded.ts";
import { matrixOf } from "../imported/sight.ts";
import { kernels, memory } from "../imported/wasm.ts";
import { shadowMatrix } from "../raster/matrices.ts";
import type { LoadedPart } from "./loaded.ts";

/** In scenery: texels of blur at a shadow's edge, and the share of the ambient light that occlusion can take away. */
const [SOFTNESS, OCCLUSION] = [0.9, 0.9];
/** Metres. What is higher than this does not darken the table under it. */
const OCCLUDING_HEIGHT = 0.14;
/** The occlusion map's third row gives heights. This turns them into closeness to the table. */
const HEIGHT_TO_CLOSENESS = new Matrix4().makeScale(1, 1, -1 / OCCLUDING_HEIGHT).setPosition(0, 0, 1);

/** What the thread's maps now show. All cameras share them. */
let mapped: { daylight: Daylight; state: WorldState } | undefined;

export class Daylight {
  readonly #spec: WorldSpec;
  readonly #toShadow: Matrix4;
  readonly #toOcclusion: Matrix4;

  constructor(spec: WorldSpec) {
    this.#spec = spec;
    this.#toShadow = shadowMatrix(sunOf(spec), kernels().SHADOW_SIDE.value);
    const half = kernels().OCCLUSION_SIDE.value / 2;
    const perMetre = half / SHADOW_REACH;
    this.#toOcclusion = new Matrix4()
      .makeScale(perMetre, perMetre, 1)
      .setPosition(half - perMetre * SHADOW_CENTRE[0], half - perMetre * SHADOW_CENTRE[1], 0);
  }

  /** Draws the maps of a state, unless they show it already. */
  map(parts: readonly LoadedPart[], state: WorldState): void {
    if (mapped?.daylight === this && mapped.state === state) return;
    mapped = undefined;
    const frames = framePoses(this.#spec, state);
    const casters = parts
      .filter(({ id }) => id !== ID.table && id !== ID.background)
      .map(({ mesh, frame, pose }) => ({
        caster: loadedCaster(mesh),
        toWorld: matrixOf(compose(frames[frame], pose)),
      }));
    const matrix = new Matrix4();
    const cast = (toMap: Matrix4, side: number): void => {
      kernels().startShadows();
      kernels().clearShadows(0, 0, side, side);
      for (const { caster, toWorld } of casters) {
        matrix.multiplyMatrices(toMap, toWorld).toArray(memory().floats, kernels().INPUT.value / 4);
        kernels().castShadow(...caster);
      }
    };
    if (this.#spec.scenery) {
      cast(this.#toOcclusion.clone().premultiply(HEIGHT_TO_CLOSENESS), kernels().OCCLUSION_SIDE.value);
      kernels().findOcclusion();
    }
    cast(this.#toShadow, kernels().SHADOW_SIDE.value);
    mapped = { daylight: this, state };
  }

  /** Tells the kernels the light as a camera sees it. */
  aim(toCamera: Matrix4): void {
    const { light, scenery } = this.#spec;
    const fromCamera = toCamera.clone().invert();
    const color = (strength: number, tint = "white"): Color => new Color(tint).multiplyScalar(strength);
    memory().floats.set(
      [
        ...this.#toShadow.clone().multiply(fromCamera).elements,
        ...this.#toOcclusion.clone().multiply(fromCamera).elements,
        ...[...new Vector3(...light.direction).transformDirection(toCamera), scenery ? SOFTNESS : 0],
        ...[...new Vector3(...UP).transformDirection(toCamera), scenery ? OCCLUSION : 0],
        ...[...color(light.direct, scenery?.sunColor), 0],
        ...[...color(light.ambient), GROUND_LIGHT],
      ],
      kernels().DAYLIGHT.value / 4,
    );
  }
}
