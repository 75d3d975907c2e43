// The scene of an imported task at a seed.
import { readJsonAsset } from "../../sim/assets.ts";
import { MujocoEngine } from "../../sim/mujoco/engine.ts";
import type { Pose } from "../../sim/pose.ts";
import type { ImportedWorld } from "../../sim/spec.ts";
import type { Scene } from "../scene.ts";
import type { ImportedTask } from "../task/task.ts";

/** LIBERO's objects start in the air, so evaluations let them land before the policy acts. */
const IDLE_STEPS = 10;

export interface Start {
  qpos: number[];
  qvel: number[];
  /** By the index of each fixed body. */
  fixtures: Record<number, Pose>;
}

/** A task's asset. Its scene stands as in the first start, before the idle steps. */
export interface StoredTask {
  scene: Scene & { world: { imported: ImportedWorld } };
  starts: Start[];
}

export const unsettledScene = ({ asset }: ImportedTask): Scene => readJsonAsset<StoredTask>(asset).scene;

/** Seed k is LIBERO's start state k, after its idle steps. MuJoCo must be loaded. */
export function settledScene({ asset }: ImportedTask, seed: number): Scene {
  const { scene, starts } = readJsonAsset<StoredTask>(asset);
  const start = starts[seed];
  const bodies = scene.world.bodies.map((body, i) => ({ ...body, pose: start.fixtures[i] ?? body.pose }));
  return { ...scene, seed, world: MujocoEngine.settle({ ...scene.world, bodies }, start, IDLE_STEPS) };
}
