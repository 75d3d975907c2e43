// Chooses a grasp and a place to set the object down together, since each limits the other.
import {
  AXES,
  aboutZ,
  add,
  at,
  compose,
  dot,
  invert,
  multiply,
  type Pose,
  type Quat,
  rotate,
  scale,
  subtract,
  UP,
  type Vec3,
  wrap,
  yawOf,
} from "../../../sim/pose.ts";
import type { World } from "../../../sim/world.ts";
import { blocksOf, bottomOf, enclosing, freeDistance } from "./blocks.ts";
import { bodyBlocks, COLLISION_COST, crampCost, DOWN, handSolids, obstacles, pointing } from "./clearance.ts";
import { type Grasp, graspsOf } from "./grasps.ts";
import { postureCost } from "./posture.ts";
import type { Site } from "./sites.ts";

export interface CarryPlan {
  /** The hand's pose in the object's frame. */
  hold: Pose;
  /** The object's pose once it is down, with its position counted from the site's spot. */
  rest: Pose;
}

interface Costed {
  pose: Pose;
  cost: number;
}

/** How far the hand's way in and out must be free. */
const APPROACH = 0.12;
/** An object is lowered from this far over the site's floor. */
const LOWERING = 0.3;
/** Costs for each metre: of the grasp from the centre of mass, along the fingers' closing and across it. */
const LEVER_COSTS = [4, 14];
/** Of two like grasps the one further left wins, so that demonstrations do not alternate between them. */
const SIDE_COST = 2;
/** Likewise: of resting away from the spot, and above the floor. */
const OFFSET_COST = 20;
const PERCH_COST = 40;
/** The origin stays this far inside the site. */
const EDGE = 0.008;
const OFFSETS = [0, -0.012, 0.012, -0.028, 0.028];
/** The hand's yaws at the site, from the heading of its edges. */
const YAWS = Array.from({ length: 12 }, (_, i) => (i * Math.PI) / 6);
/** Turns that differ by less than this share their resting poses. */
const SAME_TURN = 0.04;
/** Bounds the time that a plan takes where no grasp is good. */
const MOST_GRASPS = 25;

const byCost = (a: { cost: number }, b: { cost: number }): number => a.cost - b.cost;

/** The best few poses in which a body with this orientation comes to rest at a site. */
function restingPoses(world: World, body: number, site: Site, orientation: Quat): Costed[] {
  const { solids } = world.spec.bodies[body];
  const others = obstacles(world, [body]);
  const below = bottomOf(enclosing(blocksOf(solids, at([0, 0, 0], orientation))));
  const isInside = (point: Vec3): boolean =>
    site.half.every((half, axis) => Math.abs(point[axis] - site.centre[axis]) <= half - EDGE);
  const points = OFFSETS.flatMap((x) => OFFSETS.map((y) => add(site.spot, [x, y, LOWERING - below])));
  const outline = blocksOf(solids, at([0, 0, 0], orientation));
  return points
    .filter((point, i) => i === 0 || isInside(point))
    .map((point) => {
      const moved = outline.map((block) => ({ ...block, centre: add(block.centre, point) }));
      const drop = Math.min(LOWERING, freeDistance(moved, others, DOWN, LOWERING));
      const offset = Math.hypot(point[0] - site.spot[0], point[1] - site.spot[1]);
      const pose = at(add(point, scale(DOWN, drop)), orientation);
      return { pose, cost: OFFSET_COST * offset + PERCH_COST * (LOWERING - drop) };
    })
    .sort(byCost)
    .slice(0, 6)
    .map(({ pose, cost }) => {
      const raised = at(add(pose.position, [0, 0, 0.02]), orientation);
      return { pose, cost: cost + crampCost(solids, raised, others, UP, APPROACH) };
    });
}

/** The grasps that the hand can get to, from the best. */
function reachableGrasps(world: World, body: number): Grasp[] {
  const { maxOpening } = world.spec.robot.gripper;
  const [own, others, centre] = [bodyBlocks(world, body), obstacles(world, [body]), world.centreOfMass(body)];
  const open = handSolids(maxOpening);
  const costed = graspsOf(own, maxOpening, centre).map((grasp) => {
    const { position, orientation } = grasp.hand;
    const lever = subtract(position, centre);
    const along = Math.abs(dot(lever, rotate(orientation, AXES[1])));
    const across = Math.abs(dot(lever, rotate(orientation, AXES[0])));
    const leverCost = LEVER_COSTS[0] * along + LEVER_COSTS[1] * across + SIDE_COST * lever[1];
    return { ...grasp, cost: grasp.cost + leverCost + postureCost(world.state.robot.hand, grasp.hand) };
  });
  const checked = costed
    .filter(({ cost }) => cost < COLLISION_COST)
    .flatMap((grasp) => {
      const back = scale(pointing(grasp.hand), -1);
      if (freeDistance(blocksOf(open, grasp.hand, 0.001), own, back, APPROACH) < Infinity) return [];
      const cramp = crampCost(open, grasp.hand, own, back, APPROACH) / 3;
      // The fingertips may come close to what the object stands on.
      const raised = at(add(grasp.hand.position, scale(back, 0.002)), grasp.hand.orientation);
      return [{ ...grasp, cost: grasp.cost + cramp + crampCost(open, raised, others, back, APPROACH) }];
    });
  return checked.sort(byCost).slice(0, MOST_GRASPS);
}

/** With no site, only the grasp counts. An object that is `held` stays in the hand as it is. Nothing, if no grasp fits. */
export function planCarry(
  world: World,
  body: number,
  site: Site | undefined,
  held: boolean,
): CarryPlan | undefined {
  const { robot, bodies } = world.state;
  const grasps = held ? [{ hand: robot.hand, width: robot.opening, cost: 0 }] : reachableGrasps(world, body);
  const others = obstacles(world, [body]);
  const rests = new Map<number, Costed[]>();
  let best: { plan: CarryPlan; cost: number } | undefined;
  for (const grasp of grasps) {
    const hold = compose(invert(bodies[body]), grasp.hand);
    if (!site) return { hold, rest: at([0, 0, 0], bodies[body].orientation) };
    const loosened = handSolids(Math.min(world.spec.robot.gripper.maxOpening, grasp.width + 0.03));
    const turns = [0, ...YAWS.map((yaw) => wrap(site.yaw + yaw - yawOf(grasp.hand.orientation)))];
    for (const turn of turns.sort((a, b) => Math.abs(a) - Math.abs(b))) {
      const turned = at(site.spot, multiply(aboutZ(turn), grasp.hand.orientation));
      const least = grasp.cost + postureCost(grasp.hand, turned);
      if (least >= (best?.cost ?? Infinity)) continue;
      const key = Math.round(turn / SAME_TURN);
      const poses =
        rests.get(key) ?? restingPoses(world, body, site, multiply(aboutZ(turn), bodies[body].orientation));
      rests.set(key, poses);
      for (const { pose, cost: restCost } of poses) {
        if (least + restCost >= (best?.cost ?? Infinity)) continue;
        const cost = least + restCost + crampCost(loosened, compose(pose, hold), others, UP, APPROACH);
        const rest = at(subtract(pose.position, site.spot), pose.orientation);
        if (cost < (best?.cost ?? Infinity)) best = { plan: { hold, rest }, cost };
      }
    }
  }
  return best?.plan;
}
