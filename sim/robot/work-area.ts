// The part of the table on which a robot is given its objects.
import { PANDA } from "./panda.ts";
import type { RobotSpec } from "./spec.ts";

export interface Area {
  x: readonly [number, number];
  y: readonly [number, number];
}

/** The Panda's area, which is as much as the main camera sees. */
const [DEPTH, HALF_WIDTH, FAR_EDGE] = [0.42, 0.34, 0.72];
const REACH_MARGIN = 0.02;
/** A short arm also works to both sides of its base, from this far ahead of it. */
const NEAREST_EDGE = 0.08;
/** How far the outer area goes past the near and the side edges. */
const BORDER = 0.1;

const toMillimetres = (metres: number): number => Math.round(1000 * metres) / 1000;
const area = (near: number, far: number, side: number): Area => ({
  x: [toMillimetres(near), toMillimetres(far)],
  y: [-toMillimetres(side), toMillimetres(side)],
});

/** Where seeded placement puts an object's centre, if that is also within reach. */
export function workArea({ reach: [inner, outer] }: RobotSpec): Area {
  const far = Math.min(outer - REACH_MARGIN, Math.max(FAR_EDGE, inner + DEPTH));
  return area(Math.max(far - DEPTH, NEAREST_EDGE), far, Math.min(HALF_WIDTH, outer - REACH_MARGIN));
}

/** Around the work area, for the `positions` perturbation. The robot's reach and the camera's view narrow it. */
export function outerArea(robot: RobotSpec): Area {
  const { x, y } = workArea(robot);
  return area(x[0] - BORDER, x[1] + REACH_MARGIN, y[1] + BORDER);
}

/** How far the middle of a robot's work area is ahead of the Panda's. The main camera moves with it. */
export function workAreaShift(robot: RobotSpec): number {
  const [own, usual] = [workArea(robot).x, workArea(PANDA).x];
  return toMillimetres((own[0] + own[1] - usual[0] - usual[1]) / 2);
}
