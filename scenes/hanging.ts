// Finds how a hand can get an object's handle onto a peg. Placement uses it to prove reach, and `scripted` to act.

import {
  aboutAxis,
  aboutZ,
  at,
  compose,
  cross,
  dot,
  invert,
  multiply,
  normalize,
  type Pose,
  type Quat,
  rotate,
  subtract,
  toLocal,
  UP,
} from "../sim/pose.ts";
import type { World } from "../sim/world.ts";
import {
  canBackOff,
  canReach,
  type Grasp,
  type HandTarget,
  headingOf,
  heldSolids,
  jointsFor,
  lowestHeight,
  openHand,
  orientationOf,
  planGraspFor,
  targetAt,
} from "./grasp.ts";
import { type HandleLoop, handleLoopOf } from "./handles.ts";
import { type Peg, pointOnPeg } from "./pegs.ts";

/** The handle comes down this far beyond a peg's tip, and is let go this far short of it, in metres. */
export const BEYOND_TIP = 0.03;
export const SHORT_OF_TIP = 0.028;
/** How far the hand turns the object toward the way it will hang, in radians, and the cost of the swing that is left. */
const SWINGS = [
  [0.9, 0],
  [0.5, 1],
  [0, 2.5],
];
const HAND_MARGIN = 0.006;

/** A peg, and the orientation in which an object's loop goes onto it. */
export interface Hanging {
  peg: Peg;
  loop: HandleLoop;
  orientation: Quat;
}

/** Where a hand that holds a body, as it does at these two poses, brings the middle of the loop `beyond` the peg's tip. */
export function handOnPeg(
  hand: Pose,
  body: Pose,
  { peg, loop, orientation }: Hanging,
  beyond: number,
): HandTarget {
  const position = subtract(pointOnPeg(peg, peg.span + beyond), rotate(orientation, loop.centre));
  return targetAt(compose(at(position, orientation), compose(invert(body), hand)));
}

/** Of the ways onto a peg that the arm can take and that nothing blocks, the one with the least turning and swinging. */
export function planHanging(
  world: World,
  body: number,
  pegs: readonly Peg[],
  hand: Pose,
): Hanging | undefined {
  const [{ robot, bodies }, pose] = [world.spec, world.state.bodies[body]];
  const loop = handleLoopOf(bodies[body].solids);
  if (!loop) return undefined;
  const weight = subtract(toLocal(pose, world.centreOfMass(body)), loop.centre);
  const options = pegs.flatMap((peg) =>
    [0, Math.PI].flatMap((half) => {
      const level = normalize([peg.direction[0], peg.direction[1], 0]);
      const upright = aboutZ(Math.atan2(level[1], level[0]) - Math.atan2(loop.axis[1], loop.axis[0]) + half);
      const downward = Math.sign(dot(cross(UP, rotate(upright, weight)), level));
      return SWINGS.map(([swing, cost]) => {
        const hanging = { peg, loop, orientation: multiply(aboutAxis(level, downward * swing), upright) };
        const way = [BEYOND_TIP, 0, -SHORT_OF_TIP].map((beyond) => handOnPeg(hand, pose, hanging, beyond));
        return { hanging, way, cost: cost + Math.abs(way[0].yaw - headingOf(hand)) / 2 };
      });
    }),
  );
  const solids = [...openHand(robot.gripper, HAND_MARGIN), ...heldSolids(world, body, hand)];
  const isFree = (target: HandTarget): boolean =>
    world.dropDistance(solids, at(target.position, orientationOf(target)), [body]) > 0;
  const isArmFree = (target: HandTarget): boolean =>
    world.armOverlaps(jointsFor(robot, target), 0).every((touched) => touched === body);
  return options
    .sort((a, b) => a.cost - b.cost)
    .find(
      ({ way }) =>
        canBackOff(robot, way[0]) &&
        way.every((target) => canReach(robot, target) && isFree(target) && isArmFree(target)) &&
        lowestHeight(world, solids, way[0], [body]) < way[0].position[2],
    )?.hanging;
}

/** A grasp from which the body can be hung on one of the pegs. */
export const planHangingGrasp = (world: World, body: number, pegs: readonly Peg[]): Grasp | undefined =>
  handleLoopOf(world.spec.bodies[body].solids) &&
  planGraspFor(
    world,
    body,
    (grasp) => planHanging(world, body, pegs, at(grasp.position, orientationOf(grasp))) !== undefined,
  );
