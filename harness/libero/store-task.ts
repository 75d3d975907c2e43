// Turns an exported task into assets in the cache.
import type { Start, StoredTask } from "../../scenes/libero/scene.ts";
import type { TaskEntry } from "../../scenes/libero/suites.ts";
import { storeJsonAsset } from "../../sim/assets.ts";
import { InputError } from "../../sim/errors.ts";
import type { StoredModel } from "../../sim/mujoco/model.ts";
import { loadMujoco, quaternionAt, vectorAt } from "../../sim/mujoco/mujoco.ts";
import { at, multiply, subtract, UP, type Vec3 } from "../../sim/pose.ts";
import { standardWorld } from "../../sim/standard-world.ts";
import { type Bodies, findBodies } from "./bodies.ts";
import type { ExportedStart, ExportedTask } from "./exported.ts";
import { goalOf } from "./goals.ts";
import { buildLook } from "./look.ts";
import { findObjects } from "./objects.ts";
import { PosedModel } from "./posed-model.ts";
import { anchorsOf, mainCamera, robotOf } from "./robot.ts";

/** The step limits of openpi's evaluation. A variant such as libero_goal_swap has its original's, and any other suite the longest. */
const STEP_LIMITS = {
  libero_spatial: 220,
  libero_object: 280,
  libero_goal: 300,
  libero_10: 520,
  libero_90: 400,
};

const stepLimitOf = (suite: string): number =>
  Object.entries(STEP_LIMITS).find(([name]) => `${suite}_`.startsWith(`${name}_`))?.[1] ??
  STEP_LIMITS.libero_10;

function startOf({ qpos, qvel, fixtures }: ExportedStart, { sources }: Bodies, origin: Vec3): Start {
  const poses = sources.flatMap(({ name, turn }, i) => {
    const pose = fixtures[name];
    return pose
      ? [[i, at(subtract(vectorAt(pose, 0), origin), multiply(quaternionAt(pose.slice(3), 0), turn))]]
      : [];
  });
  return { qpos, qvel, fixtures: Object.fromEntries(poses) };
}

/** `folder` holds the files that the exported look names. */
export async function storeTask(
  suite: string,
  name: string,
  task: ExportedTask,
  folder: string,
): Promise<TaskEntry> {
  // With no goal, every episode would succeed at its first step.
  if (task.goals.length === 0) throw new InputError("it has no goal");
  if (task.starts.length === 0) throw new InputError("it has no start states");
  await loadMujoco();
  const posed = new PosedModel(task);
  try {
    const { origin } = posed;
    const bodies = findBodies(posed, task.objects);
    const objects = findObjects(bodies.specs);
    const robot = robotOf(posed, task.home);
    const model: StoredModel = {
      mjcf: task.mjcf,
      bodies: bodies.sources.map(({ name, turn }) => ({ name, turn })),
    };
    const look = await buildLook(task.look, folder, anchorsOf(posed, robot, bodies), origin);
    const world = {
      ...standardWorld(bodies.specs, { main: mainCamera(posed) }, robot),
      light: { direction: UP, direct: 1, ambient: 0 },
      imported: { model: storeJsonAsset(model), look, origin, state: [] },
    };
    const goals = task.goals.map((goal) => goalOf({ posed, bodies, objects, world }, goal));
    const { instruction } = task;
    const stored: StoredTask = {
      scene: {
        task: `${suite}/${name}`,
        seed: 0,
        instruction,
        world,
        objects,
        goals,
        exclusions: [],
        order: "any",
        perturbation: { name: "none" },
        stepLimit: stepLimitOf(suite),
      },
      starts: task.starts.map((start) => startOf(start, bodies, origin)),
    };
    return { instruction, asset: storeJsonAsset(stored), subgoals: goals.length, starts: task.starts.length };
  } finally {
    posed.free();
  }
}
