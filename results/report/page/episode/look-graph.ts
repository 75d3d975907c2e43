// An imported scene as three.js draws it.
import { Color, Mesh, RepeatWrapping, Scene, SRGBColorSpace, Texture } from "three";
import { framePoses } from "../../../../sim/frames.ts";
import { compose } from "../../../../sim/pose.ts";
import { geometryOfMesh } from "../../../../sim/render/geometry.ts";
import { isSwitchedOn, type Look } from "../../../../sim/render/imported/look.ts";
import { decodeMesh } from "../../../../sim/render/imported/mesh.ts";
import type { WorldSpec, WorldState } from "../../../../sim/spec.ts";
import { lampsOf, materialOf } from "./look-material.ts";
import { assetOf, keptByHash } from "./scripts.ts";

const geometryOf = keptByHash(async (hash) =>
  geometryOfMesh(decodeMesh(new Uint8Array(await (await assetOf(hash)).arrayBuffer()))),
);

const textureOf = keptByHash(async (hash) => {
  const image = await createImageBitmap(await (await assetOf(hash)).blob());
  return Object.assign(new Texture(image), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    flipY: false,
    needsUpdate: true,
  });
});

const lookOf = keptByHash(async (hash): Promise<Look> => (await assetOf(hash)).json());

export class LookGraph {
  readonly scene = new Scene();
  readonly background: Color;
  readonly #spec: WorldSpec;
  readonly #look: Look;
  /** One for each of the look's parts. */
  readonly #meshes: Mesh[];

  private constructor(spec: WorldSpec, look: Look, meshes: Mesh[]) {
    this.#spec = spec;
    this.#look = look;
    this.#meshes = meshes;
    this.background = new Color().setRGB(...look.sky, SRGBColorSpace);
    this.scene.add(...meshes);
  }

  static async load(spec: WorldSpec, hash: string): Promise<LookGraph> {
    const look = await lookOf(hash);
    const lamps = lampsOf(look, spec.light);
    const meshes = look.parts.map(async (part) => {
      const [geometry, texture] = await Promise.all([
        geometryOf(part.mesh),
        part.texture ? textureOf(part.texture) : undefined,
      ]);
      return new Mesh(geometry, materialOf(part, lamps, texture));
    });
    return new LookGraph(spec, look, await Promise.all(meshes));
  }

  pose(state: WorldState): void {
    const frames = framePoses(this.#spec, state);
    for (const [i, part] of this.#look.parts.entries()) {
      const [mesh, { position, orientation }] = [this.#meshes[i], compose(frames[part.frame], part.pose)];
      mesh.position.set(...position);
      mesh.quaternion.set(...orientation).normalize();
      mesh.visible = isSwitchedOn(part, this.#spec, state);
    }
  }
}
