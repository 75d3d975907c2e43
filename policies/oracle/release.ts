import { type HandTarget, lowestHeight, openHand, reachableYaws } from "../../scenes/grasp.ts";
import {
  at,
  compose,
  invert,
  ORIGIN,
  pointingDown,
  rotate,
  subtract,
  toLocal,
  UP,
  type Vec3,
} from "../../sim/pose.ts";
import { extent } from "../../sim/shapes.ts";
import type { World } from "../../sim/world.ts";
import { headingOf } from "./steering.ts";

const HAND_MARGIN = 0.003;
/** The object is let go this far above what it will land on. */
const DROP = 0.003;
/** The cost of turning the hand by one radian, in metres of release height. */
const TURN_COST = 0.015;

/** Where the hand lets go of `body` so that it lands on `spot`: the yaw at which both get lowest, for the least turn. */
export function planRelease(world: World, body: number, spot: Vec3): HandTarget {
  const { hand } = world.state.robot;
  const inHand = compose(invert(hand), world.state.bodies[body]);
  const held = world.spec.bodies[body].solids.map(({ shape, pose }) => ({
    shape,
    pose: compose(inHand, pose),
  }));
  const solids = [...openHand(world.spec.robot.gripper, HAND_MARGIN), ...held];
  const centre = toLocal(hand, world.centreOfMass(body));
  const resting = spot[2] - extent(held, at(ORIGIN, pointingDown(0)), UP)[0];
  const current = headingOf(hand);
  let best = { position: hand.position, yaw: current, cost: Infinity };
  for (const yaw of reachableYaws(world.spec.robot, spot, current, [current])) {
    const turnCost = TURN_COST * Math.abs(yaw - current);
    if (resting + turnCost >= best.cost) break;
    const [x, y] = subtract(spot, rotate(pointingDown(yaw), centre));
    const height = Math.max(resting, lowestHeight(world, solids, { position: [x, y, 0], yaw }, [body]));
    if (height + turnCost < best.cost)
      best = { position: [x, y, height + DROP], yaw, cost: height + turnCost };
  }
  return best;
}
