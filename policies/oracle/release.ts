// Chooses where, and at what angle, the hand lets go of what it carries.

import {
  canReach,
  type HandTarget,
  lowestHeight,
  openHand,
  orientationOf,
  reachableYaws,
} from "../../scenes/grasp.ts";
import {
  at,
  compose,
  invert,
  ORIGIN,
  type Quat,
  rotate,
  subtract,
  toLocal,
  UP,
  type Vec3,
} from "../../sim/pose.ts";
import { extent, type Solid } from "../../sim/shapes.ts";
import type { World } from "../../sim/world.ts";
import { headingOf } from "./steering.ts";

const HAND_MARGIN = 0.003;
/** The object is let go this far above what it will land on. */
const DROP = 0.003;
/** The cost of turning the hand by one radian, in metres of release height. */
const TURN_COST = 0.015;
/** And of a pose that the arm cannot take, which is chosen only if it can take none. */
const UNREACHABLE_COST = 1;

/** The solids of a body that is in the hand, in the tool's frame. */
export function heldSolids({ spec, state }: World, body: number): Solid[] {
  const inHand = compose(invert(state.robot.hand), state.bodies[body]);
  return spec.bodies[body].solids.map(({ shape, pose }) => ({ shape, pose: compose(inHand, pose) }));
}

/** How the hand holds an object as it lets go. */
export interface Hold {
  tilt?: Quat;
  /** The point, in the tool's frame, that goes over the spot. The default is the object's centre of mass. */
  anchor?: Vec3;
}

/** Where the hand lets go of `body` so that it lands on `spot`: the yaw at which both get lowest, for the least turn. */
export function planRelease(
  world: World,
  body: number,
  spot: Vec3,
  { tilt, anchor = toLocal(world.state.robot.hand, world.centreOfMass(body)) }: Hold = {},
): HandTarget & { cost: number } {
  const [{ hand }, { robot }] = [world.state.robot, world.spec];
  const held = heldSolids(world, body);
  const solids = [...openHand(robot.gripper, HAND_MARGIN), ...held];
  const resting = spot[2] - extent(held, at(ORIGIN, orientationOf({ yaw: 0, tilt })), UP)[0];
  const current = headingOf(hand);
  let best: HandTarget & { cost: number } = { position: hand.position, yaw: current, cost: Infinity };
  for (const yaw of reachableYaws(robot, spot, current, [current])) {
    const turnCost = TURN_COST * Math.abs(yaw - current);
    if (resting + turnCost >= best.cost) break;
    const [x, y] = subtract(spot, rotate(orientationOf({ yaw, tilt }), anchor));
    const height = Math.max(resting, lowestHeight(world, solids, { position: [x, y, 0], yaw, tilt }, [body]));
    if (height + turnCost >= best.cost) continue;
    const target: HandTarget = { position: [x, y, height + DROP], yaw, tilt };
    const cost = height + turnCost + (tilt && !canReach(robot, target) ? UNREACHABLE_COST : 0);
    if (cost < best.cost) best = { ...target, cost };
  }
  return best;
}
