import type { Matrix4 } from "three";
import type { Calibration, Frame } from "../../camera.ts";
import type { WorldSpec, WorldState } from "../../spec.ts";
import { SceneGraph } from "../graph.ts";
import type { Renderer } from "../renderer.ts";
import { shade } from "./shading.ts";
import { castShadows, shadowMatrix } from "./shadow.ts";
import { CORNER_BITS, findVisible } from "./visibility.ts";

/** What the thread's one shadow map now shows, so that all cameras of a step share it. */
let shadowed: { graph: SceneGraph; state: WorldState } | undefined;

/** Draws in this thread, with no browser or GPU, and gives the same bytes on every run. */
export class Rasteriser implements Renderer {
  readonly #graph: SceneGraph;
  readonly #toShadow: Matrix4;
  #posed: WorldState | undefined;

  constructor(spec: WorldSpec) {
    this.#graph = new SceneGraph(spec);
    this.#toShadow = shadowMatrix(this.#graph);
  }

  #pose(state: WorldState): SceneGraph {
    if (this.#posed !== state) this.#graph.pose(state);
    this.#posed = state;
    return this.#graph;
  }

  render(state: WorldState, camera: Calibration): Frame {
    const graph = this.#pose(state);
    if (shadowed?.graph !== graph || shadowed.state !== state) castShadows(graph, this.#toShadow);
    shadowed = { graph, state };
    return shade(graph, camera, findVisible(graph.drawables, camera), this.#toShadow);
  }

  /** The id image alone, as if only the things with a `shown` id were there. */
  ids(state: WorldState, camera: Calibration, shown: (id: number) => boolean): Uint8Array {
    const drawables = this.#pose(state).drawables.filter(({ id }) => shown(id));
    const { nearness, owner } = findVisible(drawables, camera);
    const ids = new Uint8Array(camera.width * camera.height);
    for (let pixel = 0; pixel < ids.length; pixel++) {
      if (nearness[pixel] > 0) ids[pixel] = drawables[owner[pixel] >> CORNER_BITS].id;
    }
    return ids;
  }
}
