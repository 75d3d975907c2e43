// Hashes of a fixed motion and a fixed frame. They detect a machine or build that simulates or renders differently.

import { MOTION_OF } from "../../../results/gate/terms.ts";
import { COLORS } from "../../../scenes/catalogue/colors.ts";
import { FURNITURE } from "../../../scenes/catalogue/furniture.ts";
import { ROLLING_DAMPING, sphere } from "../../../scenes/catalogue/shapes.ts";
import { settledScene } from "../../../scenes/libero/scene.ts";
import type { ImportedTask } from "../../../scenes/task/task.ts";
import { calibrate, square } from "../../../sim/camera.ts";
import { loadMujoco } from "../../../sim/mujoco/mujoco.ts";
import { openWorld } from "../../../sim/open-world.ts";
import { aboutZ, at, ORIGIN, type Vec3 } from "../../../sim/pose.ts";
import { rasteriserFor } from "../../../sim/render/rasteriser-for.ts";
import type { Renderer } from "../../../sim/render/renderer.ts";
import { CLOSE, OPEN } from "../../../sim/robot/action-spaces.ts";
import { sha256 } from "../../../sim/sha256.ts";
import { box, painted, type Solid } from "../../../sim/shapes.ts";
import type { BodySpec, WorldSpec } from "../../../sim/spec.ts";
import { standardWorld } from "../../../sim/standard-world.ts";
import type { World } from "../../../sim/world.ts";

/** Segments of a motion: the number of steps, the hand's rise per step in metres, and the gripper command. */
type Motion = [steps: number, dz: number, gripper: number][];

const body = (mass: number | null, solids: Solid[], position: Vec3, more?: Partial<BodySpec>): BodySpec => ({
  name: "",
  pose: at(position),
  mass,
  friction: 0.8,
  angularDamping: 0,
  solids,
  visuals: [],
  ...more,
});

const CUBE = box([0.04, 0.04, 0.04]);
const GRASP = standardWorld([
  body(0.05, [CUBE], ORIGIN, {
    pose: at([0.42, 0.005, 0.02], aboutZ(0.2)),
    visuals: painted(COLORS.red, CUBE),
  }),
]);
const PICK_UP: Motion = [
  [11, -0.02, OPEN],
  [6, 0, CLOSE],
  [3, 0.02, CLOSE],
];

/** Twelve corners on two uneven rings, as a scanned can has. */
const ROUGH = Array.from(
  { length: 12 },
  (_, i): Vec3 => [0.03 * Math.cos(i), 0.03 * Math.sin(i), (i < 6 ? -0.02 : 0.02) + 0.0003 * Math.sin(5 * i)],
);
const {
  solids: chest,
  movingParts: [lid],
} = FURNITURE.box;
/** Contacts that the grasp lacks: a light card on a hinged lid, a rough hull that settles, and a fast-falling ball. */
const COLLISIONS = standardWorld([
  body(null, chest, [0.42, 0, 0.13]),
  body(lid.mass, lid.solids, [0.42, 0, 0.13], { joint: { ...lid.joint, parent: 0 } }),
  body(0.005, [box([0.06, 0.12, 0.004])], [0.42, 0, 0.1985]),
  body(0.1, [{ shape: { type: "hull", points: ROUGH }, pose: at(ORIGIN) }], [0.6, 0.3, 0.021], {
    angularDamping: ROLLING_DAMPING,
  }),
  body(0.05, [sphere(0.02)], [0.6, -0.3, 0.12], { angularDamping: ROLLING_DAMPING }),
]);
const PRESS: Motion = [[4, -0.02, OPEN]];

function play(spec: WorldSpec, motion: Motion): Pick<World, "state" | "engineSettings"> {
  const world = openWorld(spec);
  for (const [steps, dz, gripper] of motion) {
    for (let step = 0; step < steps; step++) world.step("ee_delta", [0, 0, dz, 0, 0, 0, gripper]);
  }
  const { state, engineSettings } = world;
  world.free();
  return { state, engineSettings };
}

/** The hash includes the engine's settings, since two short motions cannot exercise all of them. */
export function physicsFingerprint(): string {
  const { state, engineSettings } = play(GRASP, PICK_UP);
  const settings = Object.entries(engineSettings).sort(([a], [b]) => (a < b ? -1 : 1));
  return sha256(JSON.stringify([settings, state, play(COLLISIONS, PRESS).state]));
}

export async function fingerprints(
  rendererFor: (spec: WorldSpec) => Renderer,
): Promise<{ physics: string; renderer: string }> {
  const start = play(GRASP, []).state;
  const { rgb } = await rendererFor(GRASP).render(
    start,
    calibrate(GRASP.cameras.main, start.robot.hand, square(96)),
  );
  return { physics: physicsFingerprint(), renderer: sha256(rgb) };
}

const SHORT_HASH = 12;

const SAMPLE_MOTION: Motion = [[3, -0.01, CLOSE]];

export const motionKeyOf = ({ asset }: ImportedTask): string => MOTION_OF + asset.slice(0, SHORT_HASH);

/** `world` is an imported task's at seed 0. MuJoCo must be loaded. */
export const motionFingerprint = (world: WorldSpec): string =>
  sha256(JSON.stringify(play(world, SAMPLE_MOTION).state));

/** A motion and a frame of an imported task. Their keys name it, as they mean nothing beside another task's. */
export async function sampleFingerprints(task: ImportedTask): Promise<Record<string, string>> {
  await loadMujoco();
  const { world } = settledScene(task, 0);
  const { state } = play(world, SAMPLE_MOTION);
  const { rgb } = rasteriserFor(world).render(
    state,
    calibrate(world.cameras.main, state.robot.hand, square(48)),
  );
  const name = task.asset.slice(0, SHORT_HASH);
  return { [motionKeyOf(task)]: sha256(JSON.stringify(state)), [`frame of ${name}`]: sha256(rgb) };
}
