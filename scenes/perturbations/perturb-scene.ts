// The perturbations that apply to a placed scene, and so keep its layout.
import { cameraLookingAt } from "../../sim/camera.ts";
import { add, normalize, rotate, scale, type Vec3 } from "../../sim/pose.ts";
import { TABLE_PATTERNS, type WorldSpec } from "../../sim/spec.ts";
import { mainViewOf } from "../../sim/standard-world.ts";
import { isFinal, slotsOf } from "../goals/pools.ts";
import { between, choose, gaussian, type Random } from "../random.ts";
import { isInOrOn, type Scene } from "../scene.ts";
import type { Perturbation, PerturbationName } from "./perturbation.ts";

const CAMERA_SHIFT = 0.05;
const AIM_SHIFT = 0.015;
const TABLE_COLORS = ["#d9d4c7", "#6d7f8c", "#5c4634", "#8fa58a", "#b7a2b5", "#4b4f57"];
/** The ranges of the direct and the ambient light. An imported scene's own lights are multiplied by the first. */
const LIGHT = [
  [0.25, 1],
  [0.15, 0.55],
] as const;
const IMPORTED_LIGHT = [
  [0.4, 1.3],
  [0, 0.15],
] as const;
const NOISE = { pixel: 12, state: 0.002 };
const DELAY_STEPS = 2;

export const anyDirection = (random: Random): Vec3 =>
  normalize([gaussian(random), gaussian(random), gaussian(random)]);

/** Where the main camera stands, and the point at the table's level that it looks at. */
function mainView({ imported, robot, cameras: { main } }: WorldSpec): { from: Vec3; to: Vec3 } {
  if (!imported) return mainViewOf(robot);
  const [from, ahead] = [main.pose.position, rotate(main.pose.orientation, [0, 0, 1])];
  return { from, to: add(from, scale(ahead, -from[2] / ahead[2])) };
}

function changeWorld(world: WorldSpec, name: PerturbationName, random: Random): Partial<WorldSpec> {
  switch (name) {
    case "camera": {
      const { from, to } = mainView(world);
      const pose = cameraLookingAt(
        add(from, scale(anyDirection(random), CAMERA_SHIFT)),
        add(to, scale(anyDirection(random), AIM_SHIFT)),
      );
      return { cameras: { ...world.cameras, main: { ...world.cameras.main, pose } } };
    }
    case "light": {
      const [bearing, lean] = [between(random, -Math.PI, Math.PI), between(random, 0.2, 1)];
      const direction = normalize([lean * Math.cos(bearing), lean * Math.sin(bearing), 1]);
      const [direct, ambient] = world.imported ? IMPORTED_LIGHT : LIGHT;
      return {
        light: {
          direction,
          direct: between(random, direct[0], direct[1]),
          ambient: between(random, ambient[0], ambient[1]),
        },
      };
    }
    case "table": {
      const patterns = TABLE_PATTERNS.filter((pattern) => pattern !== world.table.pattern);
      const color = choose(random, TABLE_COLORS);
      return { table: { ...world.table, color, pattern: choose(random, patterns) } };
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
  world: { ...scene.world, ...changeWorld(scene.world, name, random) },
  perturbation: { name, ...details(scene, name, random) },
});
