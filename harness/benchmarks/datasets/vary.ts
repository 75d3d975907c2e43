// `--vary`: draws a recorded episode with other cameras, light and scenery. Nothing that moved or was judged changes.
import type { EpisodeRecord } from "../../../results/record.ts";
import { perturbScene, randomLight } from "../../../scenes/perturbations/perturb-scene.ts";
import { withScenery } from "../../../scenes/perturbations/scenery/scenery.ts";
import { inFrame, REFERENCE_SIDE } from "../../../scenes/placement/workspace.ts";
import { between, type Random, randomStream } from "../../../scenes/random.ts";
import type { Scene } from "../../../scenes/scene.ts";
import { calibrate, project, square } from "../../../sim/camera.ts";
import {
  AXES,
  aboutAxis,
  aboutZ,
  add,
  at,
  DEGREE,
  multiply,
  ORIGIN,
  rotate,
  scale,
  subtract,
  type Vec3,
} from "../../../sim/pose.ts";
import type { CameraSpec, WorldSpec } from "../../../sim/spec.ts";

/** In the order in which they apply: the room is built around the cameras. */
export const ASPECTS = ["camera", "light", "scenery"] as const;
export type Aspect = (typeof ASPECTS)[number];

/** How a camera moves about the objects. A larger swing would blur what "left of" means. A positive tilt lowers it. */
const ORBIT = { swing: 8 * DEGREE, tilt: [-5 * DEGREE, 14 * DEGREE], distance: [0.95, 1.25] } as const;
const VIEWS_TRIED = 10;
/** Pixels at 224 px. An object that was this far inside the picture stays so. */
const FRAME_MARGIN = 12;
/** Narrower than those of the perturbation `light`, under which white can look grey. */
const LIGHT = { direct: [0.5, 0.85], ambient: [0.32, 0.5] } as const;

function movedCamera(camera: CameraSpec, objects: readonly Vec3[], random: Random): CameraSpec {
  const shown = (each: CameraSpec): Vec3[] => {
    const view = calibrate(each, at(ORIGIN), square(REFERENCE_SIDE));
    return objects.filter((point) => inFrame(project(view, point), FRAME_MARGIN));
  };
  const { position, orientation } = camera.pose;
  const [pivot, before] = [scale(objects.reduce(add), 1 / objects.length), shown(camera)];
  for (let tried = 0; tried < VIEWS_TRIED; tried++) {
    const turn = multiply(
      aboutZ(between(random, -ORBIT.swing, ORBIT.swing)),
      aboutAxis(rotate(orientation, AXES[0]), between(random, ...ORBIT.tilt)),
    );
    const away = scale(rotate(turn, subtract(position, pivot)), between(random, ...ORBIT.distance));
    const moved = { ...camera, pose: at(add(pivot, away), multiply(turn, orientation)) };
    const after = shown(moved);
    // A camera near the table's level must not sink under it.
    if (moved.pose.position[2] > position[2] / 2 && before.every((point) => after.includes(point)))
      return moved;
  }
  return camera;
}

function withMovedCameras(world: WorldSpec, random: Random): WorldSpec {
  const objects = world.bodies.map(({ pose }) => pose.position);
  const cameras = { ...world.cameras };
  for (const [name, camera] of Object.entries(cameras))
    if (camera.mount === "world") cameras[name] = movedCamera(camera, objects, random);
  return { ...world, cameras };
}

function changed(scene: Scene, aspect: Aspect, random: Random): WorldSpec {
  // An imported scene has walls and lamps of its own, which the perturbations allow for.
  if (scene.world.imported) return perturbScene(scene, aspect, random).world;
  if (aspect === "scenery") return withScenery(scene, random).world;
  if (aspect === "camera") return withMovedCameras(scene.world, random);
  return { ...scene.world, light: randomLight(random, LIGHT) };
}

/** Each task, seed and perturbation gets a look of its own, and another for each `purpose`. */
export function varied(scene: Scene, aspects: readonly Aspect[], purpose = ""): Scene {
  let { world } = scene;
  for (const aspect of ASPECTS.filter((each) => aspects.includes(each))) {
    const random = randomStream(
      scene.task,
      scene.seed,
      `vary ${aspect} ${scene.perturbation.name} ${purpose}`,
    );
    world = changed({ ...scene, world }, aspect, random);
  }
  return { ...scene, world };
}

/** Marks are pixels of the recorded camera, so they go if it moves. */
export function variedRecord(record: EpisodeRecord, aspects: readonly Aspect[] = []): EpisodeRecord {
  const steps = aspects.includes("camera")
    ? record.steps.map((step) => ({
        ...step,
        directive: step.directive && { ...step.directive, marks: undefined },
      }))
    : record.steps;
  return { ...record, scene: varied(record.scene, aspects), steps };
}
