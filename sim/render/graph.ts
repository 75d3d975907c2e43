// The one scene graph that both renderers draw. It runs in Node and in the browser.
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
import { framePoses, linkFrame } from "../frames.ts";
import type { Pose } from "../pose.ts";
import type { RobotSpec } from "../robot/spec.ts";
import { box, painted, type Visual } from "../shapes.ts";
import { TABLE_THICKNESS, type WorldSpec, type WorldState } from "../spec.ts";
import { geometryOf } from "./geometry.ts";
import { tableTexture } from "./table-texture.ts";

const BACKGROUND = "#c9ced6";
/** A faint sheen, which only Chromium draws. More would wash out the colours that tasks name. */
const FINISH = { roughness: 0.45, specularIntensity: 0.3 };
/** The share of the ambient light that also comes from below. */
const GROUND_LIGHT = 0.45;
/** Shadows fall in a square of this half-width around the work area. */
const SHADOW_REACH = 0.7;
const SHADOW_CENTRE = [0.4, 0, 0] as const;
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

export class SceneGraph {
  readonly scene = new Scene();
  readonly background = new Color(BACKGROUND);
  readonly sun: DirectionalLight;
  readonly sky: HemisphereLight;
  readonly drawables: Drawable[] = [];
  readonly #robot: RobotSpec;
  /** The links, the palm and the fingers. */
  readonly #robotParts: Group[];
  readonly #bodies: Group[];

  readonly #storedGeometry: ((hash: string) => BufferGeometry) | undefined;

  constructor({ table, robot, bodies, light }: WorldSpec, storedGeometry?: (hash: string) => BufferGeometry) {
    this.#storedGeometry = storedGeometry;
    // three.js divides diffuse light by pi.
    this.sun = new DirectionalLight("white", Math.PI * light.direct);
    this.sun.target.position.set(...SHADOW_CENTRE);
    this.sun.position
      .set(...light.direction)
      .multiplyScalar(LIGHT_DISTANCE)
      .add(this.sun.target.position);
    this.sun.castShadow = true;
    const [low, high] = [-SHADOW_REACH, SHADOW_REACH];
    Object.assign(this.sun.shadow.camera, {
      left: low,
      bottom: low,
      right: high,
      top: high,
      far: 2 * LIGHT_DISTANCE,
    });
    this.sky = new HemisphereLight("white", new Color().setScalar(GROUND_LIGHT), Math.PI * light.ambient);
    this.sky.position.set(0, 0, 1);
    this.scene.add(this.sun, this.sun.target, this.sky);

    const { x, y } = table;
    const top = box(
      [x[1] - x[0], y[1] - y[0], TABLE_THICKNESS],
      [(x[0] + x[1]) / 2, (y[0] + y[1]) / 2, -TABLE_THICKNESS / 2],
    );
    this.#add(painted(table.color, top), ID.table);
    this.drawables[0].mesh.material.map = tableTexture(table.pattern);
    this.drawables[0].mesh.castShadow = false;
    this.#add(robot.base.visuals, ID.robot);
    this.#robot = robot;
    this.#robotParts = [...robot.links, robot.gripper.palm, ...robot.gripper.fingers].map(({ visuals }) =>
      this.#add(visuals, ID.robot),
    );
    this.#bodies = bodies.map((body, i) => this.#add(body.visuals, ID.firstBody + i));
    this.scene.updateMatrixWorld();
  }

  #add(visuals: readonly Visual[], id: number): Group {
    const group = new Group();
    for (const { shape, pose, color } of visuals) {
      const mesh = new Mesh(
        shape.type === "stored" ? this.#storedGeometry?.(shape.mesh) : geometryOf(shape),
        new MeshPhysicalMaterial({ color, ...FINISH }),
      );
      place(mesh, pose);
      mesh.matrixAutoUpdate = false;
      mesh.castShadow = true;
      mesh.receiveShadow = true;
      group.add(mesh);
      this.drawables.push({ mesh, id });
    }
    this.scene.add(group);
    return group;
  }

  pose(state: WorldState): void {
    const poses = framePoses({ robot: this.#robot }, state);
    for (const [i, group] of this.#robotParts.entries()) place(group, poses[linkFrame(0) + i]);
    for (const [i, group] of this.#bodies.entries()) place(group, state.bodies[i]);
  }
}
