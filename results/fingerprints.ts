// Behaviour, not version numbers: a machine or build that computes other bits gives other fingerprints.
import { COLORS } from "../scenes/catalogue/colors.ts";
import { calibrate, square } from "../sim/camera.ts";
import { World } from "../sim/physics/world.ts";
import { aboutZ, at } from "../sim/pose.ts";
import type { Renderer } from "../sim/render/renderer.ts";
import { CLOSE, OPEN } from "../sim/robot/action-spaces.ts";
import { box, painted } from "../sim/shapes.ts";
import type { WorldSpec } from "../sim/spec.ts";
import { stage } from "../sim/stage.ts";
import { sha256 } from "./record.ts";

const CUBE = box([0.04, 0.04, 0.04]);
const SPEC = stage([
  {
    name: "cube",
    pose: at([0.42, 0.005, 0.02], aboutZ(0.2)),
    mass: 0.05,
    friction: 0.8,
    angularDamping: 0,
    solids: [CUBE],
    visuals: painted(COLORS.red, CUBE),
  },
]);
/** Come down, close on the cube and lift it: steps, the drop in each, and the gripper. */
const MOTION = [
  [11, -0.02, OPEN],
  [6, 0, CLOSE],
  [3, 0.02, CLOSE],
];

export async function fingerprints(
  rendererFor: (spec: WorldSpec) => Renderer,
): Promise<{ physics: string; renderer: string }> {
  const world = World.create(SPEC);
  const start = world.state;
  for (const [steps, dz, gripper] of MOTION) {
    for (let step = 0; step < steps; step++) world.step("ee_delta", [0, 0, dz, 0, 0, 0, gripper]);
  }
  const physics = sha256(JSON.stringify(world.state));
  world.free();
  const { rgb } = await rendererFor(SPEC).render(
    start,
    calibrate(SPEC.cameras.main, start.robot.hand, square(96)),
  );
  return { physics, renderer: sha256(rgb) };
}
