import { REFERENCE_SIDE } from "../scenes/placement/workspace.ts";
import type { Scene } from "../scenes/scene.ts";
import { calibrate, type Frame, type ImageSize, MAX_IMAGE_SIDE, square } from "../sim/camera.ts";
import { suggest } from "../sim/errors.ts";
import type { Renderer } from "../sim/render/renderer.ts";
import { CAMERA_NAMES, type CameraName, type WorldState } from "../sim/spec.ts";
import { AgentFault, type Observation, type Size } from "./parts.ts";

export function imageSize(size: Size = REFERENCE_SIDE): ImageSize {
  const { width, height } = typeof size === "number" ? square(size) : size;
  if ([width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_IMAGE_SIDE))
    return { width, height };
  throw new AgentFault(
    `an image's sides are whole numbers from 1 to ${MAX_IMAGE_SIDE}, not ${JSON.stringify(size)}`,
  );
}

/** The observation of one state. It hands out copies, and no object ids. */
export function observe(scene: Scene, step: number, state: WorldState, renderer: Renderer): Observation {
  const frames = new Map<string, Frame | Promise<Frame>>();
  const calibration: Observation["calibration"] = (camera, size) => {
    if (!CAMERA_NAMES.includes(camera))
      throw new AgentFault(`unknown camera "${camera}". ${suggest(String(camera), CAMERA_NAMES)}`);
    return structuredClone(calibrate(scene.world.cameras[camera], state.robot.hand, imageSize(size)));
  };
  const frame = (camera: CameraName, size?: Size): Frame | Promise<Frame> => {
    const view = calibration(camera, size);
    const key = `${camera} ${view.width} ${view.height}`;
    const drawn = frames.get(key) ?? renderer.render(state, view);
    frames.set(key, drawn);
    return drawn;
  };
  return {
    step,
    instruction: scene.instruction,
    robot: structuredClone(state.robot),
    calibration,
    // A wrong camera or size throws at once, where the caller's mistake is, and not when the promise is awaited.
    image: (camera, size) =>
      Promise.resolve(frame(camera, size)).then(({ width, height, rgb }) => ({
        width,
        height,
        data: rgb.slice(),
      })),
    depth: (camera, size) =>
      Promise.resolve(frame(camera, size)).then(({ width, height, depth }) => ({
        width,
        height,
        data: depth.slice(),
      })),
  };
}
