// What an agent may know of a state: the robot's own senses, and nothing of the objects but their pictures.

import {
  type Calibration,
  cameraView,
  type Frame,
  type Image,
  type ImageSize,
  MAX_IMAGE_SIDE,
  square,
} from "../sim/camera.ts";
import { AgentFault, suggest } from "../sim/errors.ts";
import type { Pose } from "../sim/pose.ts";
import type { Renderer } from "../sim/render/renderer.ts";
import type { RobotState, WorldState } from "../sim/spec.ts";
import { REFERENCE_SIDE } from "./placement/workspace.ts";
import type { Scene } from "./scene.ts";

/** A side in pixels for a square image, or a width and a height. The default is 224. */
export type Size = number | ImageSize;

export interface DepthImage extends ImageSize {
  /** Metres along the camera's axis, by rows from the top. 0 where nothing is. */
  data: Float32Array;
}

/** What a robot could really know at one step. A camera renders only when it is read. */
export interface Observation {
  step: number;
  instruction: string;
  robot: RobotState;
  image(camera: string, size?: Size): Promise<Image>;
  depth(camera: string, size?: Size): Promise<DepthImage>;
  calibration(camera: string, size?: Size): Calibration;
}

export function imageSize(size: Size = REFERENCE_SIDE): ImageSize {
  const { width, height } = typeof size === "number" ? square(size) : size;
  if ([width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_IMAGE_SIDE))
    return { width, height };
  throw new AgentFault(
    `an image's size is one side or { width, height }, in whole numbers from 1 to ${MAX_IMAGE_SIDE}, not ${JSON.stringify(size)}`,
  );
}

/** `structuredClone` would take a fortieth of a step. */
const copyOf = ({ position, orientation }: Pose): Pose => ({
  position: [...position],
  orientation: [...orientation],
});

type Pixels = Pick<Frame, "width" | "height" | "rgb">;

/** The observation of one state. What it hands out is the caller's to change, and has no object ids. */
export function observe(scene: Scene, step: number, state: WorldState, renderer: Renderer): Observation {
  const frames = new Map<string, Frame | Promise<Frame>>();
  const calibration: Observation["calibration"] = (camera, size) => {
    if (!Object.hasOwn(scene.world.cameras, camera))
      throw new AgentFault(
        `unknown camera "${camera}". ${suggest(String(camera), Object.keys(scene.world.cameras))}`,
      );
    const view = cameraView(scene.world, camera, state.robot, imageSize(size));
    return { ...view, pose: copyOf(view.pose) };
  };
  const frame = (camera: string, size?: Size): Frame | Promise<Frame> => {
    const view = calibration(camera, size);
    const key = `${camera} ${view.width} ${view.height}`;
    const drawn = frames.get(key) ?? renderer.render(state, view);
    frames.set(key, drawn);
    return drawn;
  };
  const taken = new Set<Frame>();
  // Copies of every frame would keep V8 in full collections. So the first to ask gets the frame's own pixels, and the
  // next has it drawn again. An asynchronous renderer is too slow for that, so there each gets a copy.
  const ownFrame = (camera: string, size?: Size): Pixels | Promise<Pixels> => {
    const drawn = frame(camera, size);
    if (drawn instanceof Promise)
      return drawn.then(({ width, height, rgb }) => ({ width, height, rgb: rgb.slice() }));
    if (taken.has(drawn)) return renderer.render(state, calibration(camera, size));
    taken.add(drawn);
    return drawn;
  };
  const { joints, hand, fingers } = state.robot;
  return {
    step,
    instruction: scene.instruction,
    robot: {
      ...state.robot,
      joints: [...joints],
      hand: copyOf(hand),
      ...(fingers && { fingers: [...fingers] as const }),
    },
    calibration,
    // A wrong camera or size throws at once, where the caller's mistake is, and not when the promise is awaited.
    image: (camera, size) =>
      Promise.resolve(ownFrame(camera, size)).then(({ width, height, rgb }) => ({
        width,
        height,
        data: rgb,
      })),
    depth: (camera, size) =>
      Promise.resolve(frame(camera, size)).then(({ width, height, depth }) => ({
        width,
        height,
        data: depth.slice(),
      })),
  };
}
