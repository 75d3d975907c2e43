import { type Calibration, calibrate, type Pixel, square } from "../../sim/camera.ts";
import { at, ORIGIN, type Vec3 } from "../../sim/pose.ts";
import type { RobotSpec } from "../../sim/robot/spec.ts";
import type { WorldSpec } from "../../sim/spec.ts";

/** Where seeded placement puts an object's centre. */
export const WORK_AREA = { x: [0.3, 0.72], y: [-0.34, 0.34] } as const;

/** Around the work area, for the `positions` perturbation. The robot's reach and the camera's view narrow it. */
export const OUTER_AREA = { x: [0.2, 0.74], y: [-0.44, 0.44] } as const;

export const inWorkArea = ([x, y]: Vec3): boolean =>
  x >= WORK_AREA.x[0] && x <= WORK_AREA.x[1] && y >= WORK_AREA.y[0] && y <= WORK_AREA.y[1];

export function inReach({ reach }: RobotSpec, [x, y]: Vec3): boolean {
  const distance = Math.hypot(x, y);
  return distance >= reach[0] && distance <= reach[1];
}

/** The side of the main image in which visibility is judged and marks are given. */
export const REFERENCE_SIDE = 224;

export const referenceCamera = (spec: WorldSpec): Calibration =>
  calibrate(spec.cameras.main, at(ORIGIN), square(REFERENCE_SIDE));

export const inFrame = ([x, y]: Pixel, margin = 0): boolean =>
  Math.min(x, y) >= margin && Math.max(x, y) < REFERENCE_SIDE - margin;
