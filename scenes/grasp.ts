// Finds grasps from above, from true state. Placement uses them to prove reach, and `scripted` to act.

import {
  AXES,
  aboutZ,
  add,
  at,
  compose,
  conjugate,
  dot,
  invert,
  length,
  multiply,
  normalize,
  ORIGIN,
  type Pose,
  pointingDown,
  type Quat,
  rotate,
  rotationBetween,
  scale,
  subtract,
  toWorld,
  UP,
  type Vec3,
  wrap,
  yawOf,
} from "../sim/pose.ts";
import { inverseKinematics, toolPose } from "../sim/robot/kinematics.ts";
import { FINGER_SIDES, type GripperSpec, type RobotSpec } from "../sim/robot/spec.ts";
import { extent, type Solid } from "../sim/shapes.ts";
import { TABLE } from "../sim/spec.ts";
import type { World } from "../sim/world.ts";
import { maxGraspWidth, pinchesOf } from "./pinches.ts";

export { maxGraspWidth };

/** A place and heading for a hand that comes from above. */
export interface HandTarget {
  position: Vec3;
  yaw: number;
  /** How it is turned from pointing down, in its own frame. Its x axis keeps the heading `yaw`. */
  tilt?: Quat;
}

export interface Grasp extends HandTarget {
  /** The open hand can come straight down to it. */
  clear: boolean;
  /** Between the fingers, once they have closed. */
  width: number;
}

/** The height from which the hand is lowered to look for collisions: above anything on the table. */
const OVERHEAD = 0.5;
const YAW_STEP = Math.PI / 12;
const FAN = Array.from({ length: Math.PI / YAW_STEP }, (_, i) => i * YAW_STEP);
/** The narrowest ways across come first, then the object's own axes. Across any other it would turn in the fingers. */
const WIDTH_TOLERANCE = 0.001;
const TIP_CLEARANCE = 0.002;
/** Room around the hand that a grasp should have, tried in turn. */
const MARGINS = [0.008, 0.002];
/** The sine of the slope from which a long body stands rather than lies. */
const LEAST_SLOPE = 0.5;
const HEIGHT_TOLERANCE = 0.003;
/** The arm can take a pose if it gets this near, in metres and in radians, with each joint this far from its limits. */
const POSE_TOLERANCE = [0.002, 0.02];
const JOINT_ROOM = 0.08;
/** What a pinch costs for each metre from the hand, and for having only the narrower margin. A radian of turning costs 1. */
const DISTANCE_COST = 2;
const CRAMP_COST = 0.8;
/** A tilted hand that has let go backs off this far along its own axis. */
export const BACK_OFF_METRES = 0.06;
/** The arm must be able to reach this much further still. An elbow that straightens can lock on its wrong side. */
const STRETCH_ROOM = 0.03;

export const orientationOf = ({ yaw, tilt }: Omit<HandTarget, "position">): Quat =>
  tilt ? multiply(pointingDown(yaw), tilt) : pointingDown(yaw);

/** The hand's yaw, counted on from the bearing of the hand, so that it does not jump within the wrist's range. */
export function headingOf({ position, orientation }: Pose): number {
  const bearing = Math.atan2(position[1], position[0]);
  return bearing + wrap(yawOf(orientation) - bearing);
}

/** Any pose of the hand as a target, provided that its x axis is not upright. */
export function targetAt(hand: Pose): Required<HandTarget> {
  const yaw = headingOf(hand);
  return { position: hand.position, yaw, tilt: multiply(conjugate(pointingDown(yaw)), hand.orientation) };
}

/** Joint angles for a target, or as near as the arm gets. It tilts last, as the hand does, so that it ends in the same posture. */
export function jointsFor(robot: RobotSpec, target: HandTarget): number[] {
  const pointing = inverseKinematics(robot, at(target.position, pointingDown(target.yaw)), robot.home);
  return inverseKinematics(robot, at(target.position, orientationOf(target)), pointing);
}

/** Whether the arm can bring the hand to a target, with room left in the wrist and in each joint. */
export function canReach(robot: RobotSpec, target: HandTarget): boolean {
  const { position, yaw } = target;
  const turn = yaw - Math.atan2(position[1], position[0]);
  if (turn < robot.yawRange[0] || turn > robot.yawRange[1]) return false;
  const wanted = at(position, orientationOf(target));
  const joints = jointsFor(robot, target);
  const tool = toolPose(robot, joints);
  return (
    length(subtract(tool.position, position)) < POSE_TOLERANCE[0] &&
    length(rotationBetween(tool.orientation, wanted.orientation)) < POSE_TOLERANCE[1] &&
    robot.links.every(
      ({ lower, upper }, i) => joints[i] > lower + JOINT_ROOM && joints[i] < upper - JOINT_ROOM,
    )
  );
}

/** Whether the arm can back a tilted hand away from a target, and be neither stretched out nor folded onto its base. */
export function canBackOff(robot: RobotSpec, target: HandTarget): boolean {
  const orientation = orientationOf(target);
  const back = toWorld(at(target.position, orientation), [0, 0, -BACK_OFF_METRES]);
  const [x, y] = compose(at(back, orientation), invert(robot.tool)).position;
  const outward = scale(normalize([back[0], back[1], 0]), STRETCH_ROOM);
  return Math.hypot(x, y) > robot.reach[0] && canReach(robot, { ...target, position: add(back, outward) });
}

/** The solids of a body in the frame of a hand that holds it. */
export function heldSolids({ spec, state }: World, body: number, hand = state.robot.hand): Solid[] {
  const inHand = compose(invert(hand), state.bodies[body]);
  return spec.bodies[body].solids.map(({ shape, pose }) => ({ shape, pose: compose(inHand, pose) }));
}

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
  target: HandTarget,
  ignored: readonly number[],
): number {
  const [x, y] = target.position;
  return OVERHEAD - world.dropDistance(solids, at([x, y, OVERHEAD], orientationOf(target)), ignored);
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

/** For a body that leans in a container narrower than it is long, the point of its length at a height. Else its centre of mass. */
function middleAt(world: World, body: number, height: number): Vec3 {
  const [{ spec, state }, centre] = [world, world.centreOfMass(body)];
  const [holder, ...others] = height > centre[2] ? world.supports(body) : [];
  if (holder === undefined || holder === TABLE || others.length > 0) return centre;
  const sizes = (of: number): number[] =>
    AXES.map((axis) => extent(spec.bodies[of].solids, at(ORIGIN), axis)).map(([least, most]) => most - least);
  const [own, [depth, width]] = [sizes(body), sizes(holder)];
  const longest = Math.max(own[0], own[1]);
  const along = rotate(state.bodies[body].orientation, AXES[own.indexOf(longest)]);
  const leans = longest > Math.max(own[2], Math.min(depth, width)) && Math.abs(along[2]) > LEAST_SLOPE;
  return leans ? add(centre, scale(along, (height - centre[2]) / along[2])) : centre;
}

/** A grasp across the whole body, with the hand pointing down. None if it is too wide. */
function graspAcross(world: World, body: number, current: number): Grasp | undefined {
  const { robot } = world.spec;
  const { gripper } = robot;
  const { solids } = world.spec.bodies[body];
  const pose = world.state.bodies[body];
  const centre = world.centreOfMass(body);
  const [bottom, top] = extent(solids, pose, UP);
  const height = Math.max(centre[2], top - gripper.maxGraspDepth, bottom + gripper.fingertip + TIP_CLEARANCE);
  const middle = middleAt(world, body, height);
  const ownAxes = AXES.map((axis) => rotate(pose.orientation, axis)).filter(
    (axis) => Math.abs(axis[2]) < 0.9,
  );
  const ownYaws = ownAxes.map(([x, y]) => Math.atan2(y, x));
  const options = reachableYaws(robot, centre, current, [current, ...ownYaws]).map((yaw) => {
    const across: Vec3 = [-Math.sin(yaw), Math.cos(yaw), 0];
    const [least, most] = extent(solids, pose, across);
    const position = add(
      [middle[0], middle[1], height],
      scale(across, (least + most) / 2 - dot(middle, across)),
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
    width: best.width,
    clear: best.lowest < top - TIP_CLEARANCE,
  };
}

/** A grasp of a rim, a handle or another thin part, with the hand leaning as that part does. None if it has no such part. */
function graspByPart(
  world: World,
  body: number,
  current: number,
  suits?: (grasp: HandTarget) => boolean,
): Grasp | undefined {
  const { robot, bodies } = world.spec;
  const pinches = pinchesOf(
    bodies[body].solids,
    world.state.bodies[body],
    world.centreOfMass(body),
    robot.gripper,
  );
  const options = pinches
    .flatMap(({ hand, width, cost }) =>
      [hand, compose(hand, at([0, 0, 0], aboutZ(Math.PI)))].map((either) => {
        const target = targetAt(either);
        const away = length(subtract(target.position, world.state.robot.hand.position));
        return { target, width, cost: cost + Math.abs(target.yaw - current) + DISTANCE_COST * away };
      }),
    )
    .sort((a, b) => a.cost - b.cost);
  const [roomy, cramped] = MARGINS.map((margin) => openHand(robot.gripper, margin));
  // The body itself is an obstacle too, since most of it is beside the fingers.
  const fits = (hand: Solid[], target: HandTarget): boolean =>
    lowestHeight(world, hand, target, []) < target.position[2] + HEIGHT_TOLERANCE;
  let best: (typeof options)[number] | undefined;
  for (const option of options) {
    if (best && option.cost > best.cost + CRAMP_COST) break;
    if (!fits(cramped, option.target) || !canReach(robot, option.target) || suits?.(option.target) === false)
      continue;
    const isRoomy = fits(roomy, option.target);
    if (isRoomy || !best) best = option;
    if (isRoomy) break;
  }
  const chosen = best ?? options.at(0);
  return chosen && { ...chosen.target, width: chosen.width, clear: best !== undefined };
}

/** The grasp of a loose body that clears its neighbours with the least turn from the `current` yaw. None if no part of it fits the gripper. */
export const planGrasp = (
  world: World,
  body: number,
  current = yawOf(world.state.robot.hand.orientation),
): Grasp | undefined => graspAcross(world, body, current) ?? graspByPart(world, body, current);

/** A clear grasp that also `suits` what is to be done with the body, if there is one. */
export function planGraspFor(
  world: World,
  body: number,
  suits: (grasp: HandTarget) => boolean,
): Grasp | undefined {
  const current = yawOf(world.state.robot.hand.orientation);
  const across = graspAcross(world, body, current);
  const grasp = across?.clear && suits(across) ? across : graspByPart(world, body, current, suits);
  return grasp?.clear ? grasp : undefined;
}
