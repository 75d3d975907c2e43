import { type Calibration, calibrate, type Pixel, square } from "../../sim/camera.ts";
import { at, ORIGIN, type Vec3 } from "../../sim/pose.ts";
import type { RobotSpec } from "../../sim/robot/spec.ts";
import { workArea } from "../../sim/robot/work-area.ts";
import type { WorldSpec } from "../../sim/spec.ts";

export function inWorkArea(robot: RobotSpec, [x, y]: Vec3): boolean {
  const area = workArea(robot);
  return x >= area.x[0] && x <= area.x[1] && y >= area.y[0] && y <= area.y[1];
}

export const isOnTable = ({ table }: WorldSpec, [x, y]: Vec3, margin = 0): boolean =>
  Math.min(x - table.x[0], table.x[1] - x, y - table.y[0], table.y[1] - y) >= margin;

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
