import {
  aboutZ,
  add,
  at,
  compose,
  fromRotationVector,
  multiply,
  type Pose,
  rotate,
  scale,
  subtract,
  toLocal,
  type Vec3,
} from "./pose.ts";
import { linkPoses } from "./robot/kinematics.ts";
import type { CameraSpec, RobotState, WorldSpec } from "./spec.ts";

export interface ImageSize {
  width: number;
  height: number;
}

/** A pixel position from the top left. The centre of the first pixel is (0.5, 0.5). */
export type Pixel = readonly [x: number, y: number];

export const pixelDistance = (a: Pixel, b: Pixel): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** A camera's intrinsics in pixels, and its pose in the world: z forward, x right, y down. */
export interface Calibration extends ImageSize {
  fx: number;
  fy: number;
  cx: number;
  cy: number;
  pose: Pose;
}

/** Rows from the top, three bytes a pixel. */
export interface Image extends ImageSize {
  data: Uint8Array;
}

export interface Frame extends ImageSize {
  rgb: Uint8Array;
  /** Metres along the camera's axis, or 0 where nothing is. */
  depth: Float32Array;
  /** For each pixel one of `ID`, or `ID.firstBody` plus the body's index. */
  ids: Uint8Array;
}

export const ID = { background: 0, table: 1, robot: 2, firstBody: 3 } as const;
export const NEAR = 0.01;
export const FAR = 10;
export const MAX_IMAGE_SIDE = 2048;

export const square = (side: number): ImageSize => ({ width: side, height: side });

/** The cameras that a summary picture shows: `main`, then the task's own. */
export const overviewCameras = ({ cameras }: WorldSpec): string[] =>
  Object.keys(cameras).filter((name) => name !== "wrist");

/** The pose of an upright camera. */
export function cameraLookingAt(position: Vec3, target: Vec3): Pose {
  const [x, y, z] = subtract(target, position);
  const tilt = fromRotationVector([Math.atan2(z, Math.hypot(x, y)) - Math.PI / 2, 0, 0]);
  return at(position, multiply(aboutZ(Math.atan2(y, x) - Math.PI / 2), tilt));
}

const PLAIN_LENS = { aspect: 1, offset: [0, 0] } as const;

/** `carrier` is the pose of the hand or link that the camera is on. The height sets the scale, and the width only crops or widens. */
export function calibrate(camera: CameraSpec, carrier: Pose, { width, height }: ImageSize): Calibration {
  const { aspect, offset } = camera.lens ?? PLAIN_LENS;
  const focal = height / 2 / Math.tan(camera.fov / 2);
  const [cx, cy] = [width / 2 + offset[0] * height, height / 2 + offset[1] * height];
  const pose = camera.mount === "world" ? camera.pose : compose(carrier, camera.pose);
  return { width, height, fx: aspect * focal, fy: focal, cx, cy, pose };
}

/** One of a world's cameras, as the robot now holds it. */
export function cameraView(world: WorldSpec, name: string, robot: RobotState, size: ImageSize): Calibration {
  const camera = world.cameras[name];
  const { mount } = camera;
  const carrier = typeof mount === "number" ? linkPoses(world.robot, robot.joints)[mount] : robot.hand;
  return calibrate(camera, carrier, size);
}

export function project(camera: Calibration, point: Vec3): Pixel {
  const [x, y, z] = toLocal(camera.pose, point);
  return [camera.cx + (camera.fx * x) / z, camera.cy + (camera.fy * y) / z];
}

/** The point at height `z` that a pixel sees. */
export function unprojectToHeight(camera: Calibration, [u, v]: Pixel, z: number): Vec3 {
  const { position, orientation } = camera.pose;
  const ray = rotate(orientation, [(u - camera.cx) / camera.fx, (v - camera.cy) / camera.fy, 1]);
  return add(position, scale(ray, (z - position[2]) / ray[2]));
}
