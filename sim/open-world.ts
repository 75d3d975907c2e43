// The one place that chooses an engine. Importing it loads Rapier. MuJoCo loads only for imported scenes.
import { MujocoEngine } from "./mujoco/engine.ts";
import { RapierEngine } from "./rapier/engine.ts";
import type { WorldSpec } from "./spec.ts";
import { World } from "./world.ts";

/** A new world, with the gripper open and its contacts already found. Call its `free` when done. */
export const openWorld = (spec: WorldSpec, controlHz = 20): World =>
  new World(spec, controlHz, spec.imported ? MujocoEngine.create(spec) : RapierEngine.create(spec));

/** For preparing a user's mesh. */
export { convexPieces, TriangleMesh } from "./rapier/mesh-geometry.ts";
