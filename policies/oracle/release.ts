// Chooses where, and at what angle, the hand lets go of what it carries.

import {
  canBackOff,
  canReach,
  type HandTarget,
  heldSolids,
  lowestHeight,
  openHand,
  orientationOf,
  reachableYaws,
} from "../../scenes/grasp.ts";
import { at, ORIGIN, type Quat, rotate, subtract, toLocal, UP, type Vec3 } from "../../sim/pose.ts";
import type { RobotSpec } from "../../sim/robot/spec.ts";
import { extent } from "../../sim/shapes.ts";
import type { World } from "../../sim/world.ts";
import { headingOf } from "./steering.ts";

const HAND_MARGIN = 0.003;
/** The object is let go this far above what it will land on. */
const DROP = 0.003;
/** The cost of turning the hand by one radian, in metres of release height. */
const TURN_COST = 0.015;
/** And of a pose that the arm cannot take or cannot leave, which is chosen only if there is no other. */
const UNREACHABLE_COST = 1;
const STRETCHED_COST = 0.5;

function postureCost(robot: RobotSpec, target: HandTarget): number {
  if (!target.tilt) return 0;
  if (!canReach(robot, target)) return UNREACHABLE_COST;
  return canBackOff(robot, target) ? 0 : STRETCHED_COST;
}

/** How the hand holds an object as it lets go. */
export interface Hold {
  tilt?: Quat;
  /** The point, in the tool's frame, that goes over the spot. The default is the object's centre of mass. */
  anchor?: Vec3;
  /** The default is whichever is best. */
  yaw?: number;
  /** The bodies that ride in the object. */
  load?: readonly number[];
}

/** Where the hand lets go of `body` so that it lands on `spot`: the yaw at which both get lowest, for the least turn. */
export function planRelease(
  world: World,
  body: number,
  spot: Vec3,
  {
    tilt,
    yaw: given,
    load = [],
    anchor = toLocal(world.state.robot.hand, world.centreOfMass(body)),
  }: Hold = {},
): HandTarget & { cost: number } {
  const [{ hand }, { robot }] = [world.state.robot, world.spec];
  const held = heldSolids(world, body);
  const solids = [...openHand(robot.gripper, HAND_MARGIN), ...held];
  const resting = spot[2] - extent(held, at(ORIGIN, orientationOf({ yaw: 0, tilt })), UP)[0];
  const current = headingOf(hand);
  let best: HandTarget & { cost: number } = { position: hand.position, yaw: current, cost: Infinity };
  for (const yaw of given === undefined ? reachableYaws(robot, spot, current, [current]) : [given]) {
    const turnCost = TURN_COST * Math.abs(yaw - current);
    if (resting + turnCost >= best.cost) break;
    const [x, y] = subtract(spot, rotate(orientationOf({ yaw, tilt }), anchor));
    const height = Math.max(
      resting,
      lowestHeight(world, solids, { position: [x, y, 0], yaw, tilt }, [body, ...load]),
    );
    if (height + turnCost >= best.cost) continue;
    const target: HandTarget = { position: [x, y, height + DROP], yaw, tilt };
    const cost = height + turnCost + postureCost(robot, target);
    if (cost < best.cost) best = { ...target, cost };
  }
  return best;
}
