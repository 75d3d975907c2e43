// The scene graph that WebGL and the plain rasteriser draw. It runs in Node and in the browser.
import {
  type BufferGeometry,
  Color,
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  MeshPhysicalMaterial,
  type Object3D,
  Quaternion,
  Scene,
  Vector3,
} from "three";
import { ID } from "../camera.ts";
import { framePoses } from "../frames.ts";
import type { Pose } from "../pose.ts";
import type { Visual } from "../shapes.ts";
import type { WorldSpec, WorldState } from "../spec.ts";
import { geometryOf } from "./geometry.ts";
import { groupsOf, type VisualGroup } from "./groups.ts";
import { tableTexture } from "./table-texture.ts";

export const BACKGROUND = "#c9ced6";
/** A faint sheen, which only Chromium draws. More would wash out the colours that tasks name. */
const FINISH = { roughness: 0.45, specularIntensity: 0.3 };
/** The share of the ambient light that also comes from below. */
export const GROUND_LIGHT = 0.45;
/** Shadows fall in a square of this half-width around the work area. */
export const SHADOW_REACH = 0.7;
export const SHADOW_CENTRE = [0.4, 0, 0] as const;
const LIGHT_DISTANCE = 2;

export interface Drawable {
  mesh: Mesh<BufferGeometry, MeshPhysicalMaterial>;
  /** Its value in the id image. */
  id: number;
}

const [point, turn] = [new Vector3(), new Quaternion()];

function place(object: Object3D, { position, orientation }: Pose): void {
  if (object.position.equals(point.set(...position)) && object.quaternion.equals(turn.set(...orientation)))
    return;
  object.position.set(...position);
  object.quaternion.set(...orientation);
  object.updateMatrixWorld();
}

export function sunOf({ light, scenery }: WorldSpec): DirectionalLight {
  // three.js divides diffuse light by pi.
  const sun = new DirectionalLight(scenery?.sunColor ?? "white", Math.PI * light.direct);
  sun.target.position.set(...SHADOW_CENTRE);
  sun.position
    .set(...light.direction)
    .multiplyScalar(LIGHT_DISTANCE)
    .add(sun.target.position);
  sun.castShadow = true;
  const [low, high] = [-SHADOW_REACH, SHADOW_REACH];
  Object.assign(sun.shadow.camera, {
    left: low,
    bottom: low,
    right: high,
    top: high,
    far: 2 * LIGHT_DISTANCE,
  });
  return sun;
}

/** A visual in its colour alone, or the table with its pattern. A stored mesh is left out unless there is a way to read it. */
export function plainMesh(
  { shape, color }: Visual,
  id: number,
  { table }: WorldSpec,
  storedGeometry?: (hash: string) => BufferGeometry,
): Drawable["mesh"] {
  const map = id === ID.table ? tableTexture(table.pattern) : null;
  const geometry = shape.type === "stored" ? storedGeometry?.(shape.mesh) : geometryOf(shape);
  return new Mesh(geometry, new MeshPhysicalMaterial({ color, map, ...FINISH }));
}

/** `index` counts the visuals of all of `groupsOf`. */
type MeshOf = (visual: Visual, id: number, index: number) => Drawable["mesh"];

export class SceneGraph {
  readonly scene = new Scene();
  readonly background = new Color(BACKGROUND);
  readonly sun: DirectionalLight;
  readonly sky: HemisphereLight;
  readonly drawables: Drawable[] = [];
  readonly #spec: WorldSpec;
  readonly #groups: { group: Group; frame: number }[];
  readonly #ownGeometries: readonly BufferGeometry[];

  /** `ownGeometries` are those of its meshes that no other graph shares. */
  constructor(
    spec: WorldSpec,
    meshOf: MeshOf = (visual, id) => plainMesh(visual, id, spec),
    ownGeometries: readonly BufferGeometry[] = [],
  ) {
    this.#spec = spec;
    this.#ownGeometries = ownGeometries;
    this.sun = sunOf(spec);
    this.sky = new HemisphereLight(
      "white",
      new Color().setScalar(GROUND_LIGHT),
      Math.PI * spec.light.ambient,
    );
    this.sky.position.set(0, 0, 1);
    this.scene.add(this.sun, this.sun.target, this.sky);
    this.#groups = groupsOf(spec).map((each) => ({ group: this.#add(each, meshOf), frame: each.frame }));
    this.scene.updateMatrixWorld();
  }

  #add({ visuals, id }: VisualGroup, meshOf: MeshOf): Group {
    const group = new Group();
    for (const visual of visuals) {
      const mesh = meshOf(visual, id, this.drawables.length);
      place(mesh, visual.pose);
      mesh.matrixAutoUpdate = false;
      mesh.receiveShadow = id !== ID.background;
      mesh.castShadow = id !== ID.background && id !== ID.table;
      group.add(mesh);
      this.drawables.push({ mesh, id });
    }
    this.scene.add(group);
    return group;
  }

  pose(state: WorldState): void {
    const poses = framePoses(this.#spec, state);
    for (const { group, frame } of this.#groups) place(group, poses[frame]);
  }

  /** Frees what WebGL holds of it, but for the materials, whose shaders would go with them. */
  dispose(): void {
    this.sun.dispose();
    for (const geometry of this.#ownGeometries) geometry.dispose();
  }
}
