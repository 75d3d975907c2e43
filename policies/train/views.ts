// Depth images from main cameras that have been moved, from which the network learns where its camera is.
import { anyDirection } from "../../scenes/perturbations/perturb-scene.ts";
import { between, choose, type Random } from "../../scenes/random.ts";
import { calibrate, cameraLookingAt, square } from "../../sim/camera.ts";
import { add, scale, type Vec3 } from "../../sim/pose.ts";
import type { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import type { CameraSpec, WorldState } from "../../sim/spec.ts";
import { MAIN_VIEW } from "../../sim/standard-world.ts";
import { packDepth } from "./sample.ts";

const MAIN_SIDE = 128;
/** The most that the camera, and the point that it looks at, are moved. */
const SHIFTS = { from: 0.08, to: 0.025 };

/** A depth image, then as float32s where its camera is and what it looks at. */
export function randomView(
  random: Random,
  rasteriser: Rasteriser,
  camera: CameraSpec,
  state: WorldState,
): Uint8Array[] {
  const moved = choose(random, [0, 1, 1, 1, 1]);
  const [from, to] = (["from", "to"] as const).map((end): Vec3 => {
    const direction = anyDirection(random);
    return add(MAIN_VIEW[end], scale(direction, moved * SHIFTS[end] * between(random, 0.2, 1)));
  });
  const view = calibrate({ ...camera, pose: cameraLookingAt(from, to) }, state.robot.hand, square(MAIN_SIDE));
  return [
    packDepth(rasteriser.render(state, view).depth),
    new Uint8Array(Float32Array.of(...from, ...to).buffer),
  ];
}
