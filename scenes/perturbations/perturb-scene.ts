// The perturbations that apply to a placed scene, and so keep its layout.
import { isDeepStrictEqual } from "node:util";
import { cameraLookingAt } from "../../sim/camera.ts";
import {
  add,
  cross,
  displace,
  length,
  normalize,
  type Pose,
  rotate,
  scale,
  subtract,
  type Vec3,
} from "../../sim/pose.ts";
import { type LightSpec, TABLE_PATTERNS, type WorldSpec } from "../../sim/spec.ts";
import { mainViewOf } from "../../sim/standard-world.ts";
import { isFinal, slotsOf } from "../goals/pools.ts";
import { between, choose, gaussian, type Random } from "../random.ts";
import { isInOrOn, type Scene } from "../scene.ts";
import type { Perturbation, PerturbationName } from "./perturbation.ts";
import { withScenery } from "./scenery/scenery.ts";

const CAMERA_SHIFT = 0.05;
const AIM_SHIFT = 0.015;
const TABLE_COLORS = ["#d9d4c7", "#6d7f8c", "#5c4634", "#8fa58a", "#b7a2b5", "#4b4f57"];
/** The ranges of the direct and the ambient light. An imported scene's own lights are multiplied by the first. */
const LIGHT = { direct: [0.25, 1], ambient: [0.15, 0.55] } as const;
const IMPORTED_LIGHT = { direct: [0.4, 1.3], ambient: [0, 0.15] } as const;
const NOISE = { pixel: 12, state: 0.002 };
const DELAY_STEPS = 2;

export const anyDirection = (random: Random): Vec3 =>
  normalize([gaussian(random), gaussian(random), gaussian(random)]);

/** A sun from any side and well above the table, with strengths within these ranges. */
export function randomLight(
  random: Random,
  { direct, ambient }: Record<"direct" | "ambient", readonly [number, number]>,
): LightSpec {
  const [bearing, lean] = [between(random, -Math.PI, Math.PI), between(random, 0.2, 1)];
  return {
    direction: normalize([lean * Math.cos(bearing), lean * Math.sin(bearing), 1]),
    direct: between(random, ...direct),
    ambient: between(random, ...ambient),
  };
}

/** A fixed camera, shifted, and aimed a little beside what it looked at. */
function moved({ imported, robot }: WorldSpec, pose: Pose, random: Random): Pose {
  const [shift, aimShift] = [CAMERA_SHIFT, AIM_SHIFT].map((metres) => scale(anyDirection(random), metres));
  const { position, orientation } = pose;
  const [from, ahead, standard] = [add(position, shift), rotate(orientation, [0, 0, 1]), mainViewOf(robot)];
  const aimAt = (metres: number): Vec3 => add(add(position, scale(ahead, metres)), aimShift);
  if (imported) return cameraLookingAt(from, aimAt(-position[2] / ahead[2]));
  if (isDeepStrictEqual(pose, cameraLookingAt(standard.from, standard.to)))
    return cameraLookingAt(from, add(standard.to, aimShift));
  // A task's own camera may be rolled, level or straight above, so it is turned as little as will do.
  const aimed = normalize(subtract(aimAt(length(subtract(standard.to, position))), from));
  return displace(pose, shift, cross(ahead, aimed));
}

function changeWorld(world: WorldSpec, name: PerturbationName, random: Random): Partial<WorldSpec> {
  switch (name) {
    case "camera": {
      // The main one goes first, so that its move does not depend on which others there are.
      const others = Object.keys(world.imported ? {} : world.cameras).filter((camera) => camera !== "main");
      const cameras = { ...world.cameras };
      for (const camera of ["main", ...others.sort()])
        if (cameras[camera].mount === "world")
          cameras[camera] = { ...cameras[camera], pose: moved(world, cameras[camera].pose, random) };
      return { cameras };
    }
    case "light":
      return { light: randomLight(random, world.imported ? IMPORTED_LIGHT : LIGHT) };
    case "table": {
      const patterns = TABLE_PATTERNS.filter((pattern) => pattern !== world.table.pattern);
      const color = choose(random, TABLE_COLORS);
      const { texture, ...table } = world.table;
      return { table: { ...table, color, pattern: choose(random, patterns) } };
    }
    case "physics":
      // A drawer or lid keeps its mass, which its joint's friction is matched to.
      return {
        bodies: world.bodies.map((body) =>
          body.mass === null || body.joint
            ? body
            : {
                ...body,
                mass: body.mass * Math.exp(between(random, -Math.LN2, Math.LN2)),
                friction: between(random, 0.3, 1.2),
              },
        ),
      };
    default:
      return {};
  }
}

function details(scene: Scene, name: PerturbationName, random: Random): Omit<Perturbation, "name"> {
  if (name === "noise") return { noise: NOISE };
  if (name === "delay") return { delay: DELAY_STEPS };
  if (name !== "disturbance") return {};
  const undoable = slotsOf(scene).flatMap((slot, i) => {
    const { goal } = slot.pool;
    return isFinal(slot) && "relation" in goal && isInOrOn(goal.relation) && goal.destination !== "table"
      ? [i]
      : [];
  });
  return { undoneGoal: choose(random, undoable) };
}

export const perturbScene = (scene: Scene, name: PerturbationName, random: Random): Scene => ({
  ...scene,
  world:
    name === "scenery"
      ? withScenery(scene, random).world
      : { ...scene.world, ...changeWorld(scene.world, name, random) },
  perturbation: { name, ...details(scene, name, random) },
});
