// Finds top-down grasps from true state. Placement uses them to prove reach, and `scripted` to act.

import {
  AXES,
  add,
  at,
  compose,
  dot,
  pointingDown,
  rotate,
  scale,
  UP,
  type Vec3,
  wrap,
  yawOf,
} from "../sim/pose.ts";
import { FINGER_SIDES, type GripperSpec, type RobotSpec } from "../sim/robot/spec.ts";
import { extent, type Solid } from "../sim/shapes.ts";
import type { World } from "../sim/world.ts";

/** A place and heading for a hand that points down. */
export interface HandTarget {
  position: Vec3;
  yaw: number;
}

export interface Grasp extends HandTarget {
  /** The open hand can come straight down to it. */
  clear: boolean;
}

/** The height from which the hand is lowered to look for collisions: above anything on the table. */
const OVERHEAD = 0.5;
const YAW_STEP = Math.PI / 12;
const FAN = Array.from({ length: Math.PI / YAW_STEP }, (_, i) => i * YAW_STEP);
/** The open fingers are at least this much further apart than an object is wide. */
const WIDTH_CLEARANCE = 0.006;
/** The narrowest ways across come first, then the object's own axes. Across any other it would turn in the fingers. */
const WIDTH_TOLERANCE = 0.001;
const TIP_CLEARANCE = 0.002;
/** Room around the hand that a grasp should have, tried in turn. */
const MARGINS = [0.008, 0.002];
const HEIGHT_TOLERANCE = 0.003;

export const maxGraspWidth = ({ maxOpening }: GripperSpec): number => maxOpening - WIDTH_CLEARANCE;

/** The open hand in the tool's frame, with its boxes grown sideways by a margin. */
export function openHand({ palm, fingers, maxOpening }: GripperSpec, margin: number): Solid[] {
  const opened = fingers.flatMap(({ solids }, i) =>
    solids.map(({ shape, pose }) => ({
      shape,
      pose: compose(at([0, (FINGER_SIDES[i] * maxOpening) / 2, 0]), pose),
    })),
  );
  return [...palm.solids, ...opened].map(({ shape, pose }) => ({
    shape: shape.type === "box" ? { ...shape, size: add(shape.size, [2 * margin, 2 * margin, 0]) } : shape,
    pose,
  }));
}

/** The lowest height at which the tool point can stand over a place with `solids` on it. */
export function lowestHeight(
  world: World,
  solids: readonly Solid[],
  { position: [x, y], yaw }: HandTarget,
  ignored: readonly number[],
): number {
  return OVERHEAD - world.dropDistance(solids, at([x, y, OVERHEAD], pointingDown(yaw)), ignored);
}

/** Headings that the wrist can take over a place: the `special` ones and their opposites, and a regular fan. Nearest first. */
export function reachableYaws(
  { yawRange }: RobotSpec,
  [x, y]: Vec3,
  current: number,
  special: readonly number[],
): number[] {
  const bearing = Math.atan2(y, x);
  const yaws: number[] = [];
  for (const yaw of [...special, ...FAN]) yaws.push(yaw, yaw + Math.PI);
  return yaws
    .map((yaw) => bearing + wrap(yaw - bearing))
    .filter((yaw) => yaw - bearing > yawRange[0] && yaw - bearing < yawRange[1])
    .sort((a, b) => Math.abs(a - current) - Math.abs(b - current));
}

/** The grasp of a loose body that clears its neighbours with the least turn from the `current` yaw. None if it is too wide. */
export function planGrasp(
  world: World,
  body: number,
  current = yawOf(world.state.robot.hand.orientation),
): Grasp | undefined {
  const { robot } = world.spec;
  const { gripper } = robot;
  const { solids } = world.spec.bodies[body];
  const pose = world.state.bodies[body];
  const centre = world.centreOfMass(body);
  const [bottom, top] = extent(solids, pose, UP);
  const height = Math.max(centre[2], top - gripper.maxGraspDepth, bottom + gripper.fingertip + TIP_CLEARANCE);
  const ownAxes = AXES.map((axis) => rotate(pose.orientation, axis)).filter(
    (axis) => Math.abs(axis[2]) < 0.9,
  );
  const ownYaws = ownAxes.map(([x, y]) => Math.atan2(y, x));
  const options = reachableYaws(robot, centre, current, [current, ...ownYaws]).map((yaw) => {
    const across: Vec3 = [-Math.sin(yaw), Math.cos(yaw), 0];
    const [least, most] = extent(solids, pose, across);
    const position = add(
      [centre[0], centre[1], height],
      scale(across, (least + most) / 2 - dot(centre, across)),
    );
    return { position, yaw, width: most - least };
  });
  const narrowest = Math.min(...options.map((option) => option.width));
  if (narrowest > maxGraspWidth(gripper)) return undefined;
  const steady = options.filter((option) => option.width < narrowest + WIDTH_TOLERANCE);
  const lengthwise = options.filter(
    ({ yaw, width }) =>
      width <= maxGraspWidth(gripper) && ownYaws.some((own) => Math.abs(wrap(yaw - own, Math.PI)) < 1e-6),
  );
  for (const choices of [steady, lengthwise]) {
    for (const hand of MARGINS.map((margin) => openHand(gripper, margin))) {
      const found = choices.find(
        (option) => lowestHeight(world, hand, option, [body]) < height + HEIGHT_TOLERANCE,
      );
      if (found) return { ...found, clear: true };
    }
  }
  // Nothing is clear, so take the one that comes lowest, and grip as much of the object as it reaches.
  const hand = openHand(gripper, 0);
  const [best] = steady
    .map((option) => ({ ...option, lowest: lowestHeight(world, hand, option, [body]) }))
    .sort((a, b) => a.lowest - b.lowest);
  return {
    position: [
      best.position[0],
      best.position[1],
      Math.max(height, Math.min(best.lowest, top - TIP_CLEARANCE)),
    ],
    yaw: best.yaw,
    clear: best.lowest < top - TIP_CLEARANCE,
  };
}
