// The perturbations that apply to a placed scene, and so keep its layout.
import { cameraLookingAt } from "../../sim/camera.ts";
import { add, normalize, scale, type Vec3 } from "../../sim/pose.ts";
import { TABLE_PATTERNS, type WorldSpec } from "../../sim/spec.ts";
import { MAIN_VIEW } from "../../sim/standard-world.ts";
import { isFinal, slotsOf } from "../goals/pools.ts";
import { between, choose, gaussian, type Random } from "../random.ts";
import { isInOrOn, type Scene } from "../scene.ts";
import type { Perturbation, PerturbationName } from "./perturbation.ts";

const CAMERA_SHIFT = 0.05;
const AIM_SHIFT = 0.015;
const TABLE_COLORS = ["#d9d4c7", "#6d7f8c", "#5c4634", "#8fa58a", "#b7a2b5", "#4b4f57"];
const NOISE = { pixel: 12, state: 0.002 };
const DELAY_STEPS = 2;

export const anyDirection = (random: Random): Vec3 =>
  normalize([gaussian(random), gaussian(random), gaussian(random)]);

function changeWorld(world: WorldSpec, name: PerturbationName, random: Random): Partial<WorldSpec> {
  switch (name) {
    case "camera": {
      const pose = cameraLookingAt(
        add(MAIN_VIEW.from, scale(anyDirection(random), CAMERA_SHIFT)),
        add(MAIN_VIEW.to, scale(anyDirection(random), AIM_SHIFT)),
      );
      return { cameras: { ...world.cameras, main: { ...world.cameras.main, pose } } };
    }
    case "light": {
      const [bearing, lean] = [between(random, -Math.PI, Math.PI), between(random, 0.2, 1)];
      const direction = normalize([lean * Math.cos(bearing), lean * Math.sin(bearing), 1]);
      return { light: { direction, direct: between(random, 0.25, 1), ambient: between(random, 0.15, 0.55) } };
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
