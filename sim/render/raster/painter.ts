// Hands a world's meshes to the kernels, one pass at a time.
import { type Box2, type Color, type DataTexture, Matrix4, Vector3 } from "three";
import { type Calibration, ID, NEAR } from "../../camera.ts";
import { TABLE_THICKNESS, type WorldSpec, type WorldState } from "../../spec.ts";
import { type Drawable, plainMesh, SceneGraph } from "../graph.ts";
import { storedGeometry } from "../stored-geometry.ts";
import { type ShadowBox, texelsOf } from "./changes.ts";
import { inView, shadowMatrix, viewMatrix } from "./matrices.ts";
import {
  edgesOf,
  input,
  kernels,
  type LoadedMesh,
  loadMesh,
  loadTexture,
  PAINT,
  SHADOW_SIDE,
  TO_ATTRIBUTES,
} from "./wasm.ts";

type SceneMesh = Drawable & LoadedMesh & { paint: number[]; placed: Matrix4 };

/** From (x z, y z, z, 1) to the (x z, y z, 1, z) that the kernels divide by depth. */
const DEPTH_LAST = new Matrix4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0);
const [matrix, centre] = [new Matrix4(), new Vector3()];

/** A colour and an id as the kernels take them: see `PAINT` in kernels/memory.ts. */
const paintOf = (color: Color, id: number): number[] => [
  ...color.toArray().map((linear) => Math.exp(Math.log(linear) / 2.4)),
  id,
];

export class Painter {
  /** From the shadow map to the world. */
  readonly fromShadow: Matrix4;
  /** One for each mesh, in the state that was posed last. */
  shadowBoxes: readonly ShadowBox[] = [];
  readonly #graph: SceneGraph;
  readonly #parts: SceneMesh[];
  readonly #background: number[];
  /** Toward the sun. Its length is the direct light's strength. */
  readonly #sun: Vector3;
  readonly #toShadow: Matrix4;
  #posed: WorldState | undefined;

  constructor(spec: WorldSpec) {
    const graph = new SceneGraph({ ...spec, scenery: undefined }, (visual, id) =>
      plainMesh(visual, id, spec, storedGeometry),
    );
    this.#graph = graph;
    this.#parts = graph.drawables.map(({ mesh, id }) => ({
      mesh,
      id,
      ...loadMesh(mesh.geometry),
      paint: paintOf(mesh.material.color, id),
      placed: new Matrix4().multiplyScalar(0),
    }));
    this.#background = paintOf(graph.background, ID.background);
    this.#sun = new Vector3()
      .subVectors(graph.sun.position, graph.sun.target.position)
      .setLength(graph.sun.intensity / Math.PI);
    this.#toShadow = shadowMatrix(graph.sun, SHADOW_SIDE);
    this.fromShadow = this.#toShadow.clone().invert();
  }

  pose(state: WorldState): void {
    if (this.#posed === state) return;
    this.#posed = state;
    this.#graph.pose(state);
    this.shadowBoxes = this.#parts.map(({ mesh, box, placed }, i) =>
      placed.equals(mesh.matrixWorld)
        ? this.shadowBoxes[i]
        : box.clone().applyMatrix4(matrix.multiplyMatrices(this.#toShadow, placed.copy(mesh.matrixWorld))),
    );
  }

  /** Nothing that a shadow can fall on is below this height. */
  get lowest(): number {
    return this.#parts.reduce(
      (least, { id, bounds, placed }) =>
        id === ID.table
          ? least
          : Math.min(least, centre.copy(bounds.center).applyMatrix4(placed).z - bounds.radius),
      -TABLE_THICKNESS,
    );
  }

  castShadows(area: Box2): void {
    kernels.startShadows();
    kernels.clear(...edgesOf(area));
    for (const [i, { mesh, addresses }] of this.#parts.entries()) {
      if (!mesh.castShadow || !texelsOf(this.shadowBoxes[i]).intersectsBox(area)) continue;
      matrix.multiplyMatrices(this.#toShadow, mesh.matrixWorld).toArray(input());
      kernels.castShadow(...addresses);
    }
  }

  /** Writes the matrix from a mesh's normals to (direct light, ambient light, and what is added to u and v). */
  #light({ matrixWorld: { elements: m }, material }: SceneMesh["mesh"], to: Float32Array): void {
    const { sky } = this.#graph;
    const ambient = sky.intensity / Math.PI / 2;
    const { x, y, z } = this.#sun;
    for (let column = 0; column < 12; column += 4) {
      to[TO_ATTRIBUTES + column] = m[column] * x + m[column + 1] * y + m[column + 2] * z;
      to[TO_ATTRIBUTES + column + 1] = m[column + 2] * ambient * (1 - sky.groundColor.r);
    }
    to[TO_ATTRIBUTES + 13] = ambient * (1 + sky.groundColor.r);
    // The texture repeats, and the kernels tell a textured face by its positive u.
    to[TO_ATTRIBUTES + 14] = material.map ? 1 : 0;
  }

  /** The first pass, as if only the objects with a `shown` id were there. */
  findVisible(camera: Calibration, area: Box2, shown?: (id: number) => boolean): void {
    const parts = shown ? this.#parts.filter(({ id }) => shown(id)) : this.#parts;
    input().set(this.#background, PAINT);
    const triangles = parts.reduce((sum, part) => sum + part.triangles, 0);
    kernels.startFrame(camera.width, camera.height, triangles, NEAR);
    kernels.clear(...edgesOf(area));
    const view = viewMatrix(camera);
    for (const { mesh, addresses, bounds, paint } of parts) {
      if (!inView(bounds, matrix.multiplyMatrices(view, mesh.matrixWorld), camera, area)) continue;
      const vectors = input();
      matrix.premultiply(DEPTH_LAST).toArray(vectors);
      this.#light(mesh, vectors);
      vectors.set(paint, PAINT);
      kernels.drawMesh(...addresses, mesh.material.map !== null);
    }
  }

  /** The second pass: a function that shades an area and returns the address of its pixels. Any later call overwrites them. */
  shader(camera: Calibration, shadows: boolean): (area: Box2) => number {
    const texture = loadTexture(this.#parts[0].mesh.material.map as DataTexture);
    viewMatrix(camera).invert().premultiply(this.#toShadow).toArray(input());
    return (area) => kernels.shade(...edgesOf(area), texture.address, texture.side, shadows);
  }
}
