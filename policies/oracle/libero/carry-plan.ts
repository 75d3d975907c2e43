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
  rotate,
  scale,
  subtract,
  UP,
  wrap,
  yawOf,
} from "../../../sim/pose.ts";
import type { World } from "../../../sim/world.ts";
import { blocksOf, bottomOf, enclosing, freeDistance, topOf } from "./blocks.ts";
import { bodyBlocks, COLLISION_COST, crampCost, handSolids, obstacles, pointing } from "./clearance.ts";
import { type Grasp, graspsOf } from "./grasps.ts";
import { armCost, postureCost } from "./posture.ts";
import { type Resting, restingPoses, SLIDING_HEIGHT, WAY_IN } from "./resting.ts";
import type { Site } from "./sites.ts";

export interface CarryPlan {
  /** The hand's pose in the object's frame. */
  hold: Pose;
  /** The object's pose as it is let go, with its position counted from the site's spot. */
  rest: Pose;
  /** How much further out of line than usual it may come down. */
  slack: number;
}

/** How far the hand's way in and out must be free. */
const APPROACH = 0.12;
/** Costs for each metre: of the grasp from the centre of mass, along the fingers' closing and across it. */
const LEVER_COSTS = [4, 14];
/** Of two like grasps the one further left wins, so that demonstrations do not alternate between them. */
const SIDE_COST = 2;
/** A hand that does not fit into a container lets go from one of these heights, at this cost for each metre. */
const DROPS = [0, 0.015, 0.03, 0.045, 0.06, 0.08];
const DROP_COST = 25;
/** The hand's yaws at the site, from the heading of its edges. */
const YAWS = Array.from({ length: 12 }, (_, i) => (i * Math.PI) / 6);
/** Turns that differ by less than this share their resting poses. */
const SAME_TURN = 0.08;
/** These bound the time that a plan takes where no grasp is good. */
const MOST_GRASPS = 16;
const MOST_TURNS = 16;

/** A grasp that costs this much more than the best is not worth trying for the sake of the release. */
const WORSE_GRASPS = 3;
/** Where no plan with a grasp from above is as good as this, the hand is pitched too. */
const GOOD_PLAN = 2;
const PITCHES = [-0.35, 0.35, -0.7, 0.7];
/** For a site under a roof. */
const STEEP_PITCHES = [-1, 1, -1.25, 1.25];
/** What is no higher than this over an object's underside is the ground that it stands on. */
const GROUND = 0.003;
/** The arm takes any pose in reach with the hand pointing down by more than this. */
const LEANING = 0.98;
const SLACK = 0.008;

const byCost = (a: { cost: number }, b: { cost: number }): number => a.cost - b.cost;

/** The grasps with these pitches that the hand can get to, from the best. */
function reachableGrasps(world: World, body: number, pitches: readonly number[]): Grasp[] {
  const { maxOpening, fingertip } = world.spec.robot.gripper;
  const [own, centre] = [bodyBlocks(world, body), world.centreOfMass(body)];
  const floor = bottomOf(enclosing(own));
  // The fingertips may come close to what the object stands on.
  const all = obstacles(world, [body]);
  const [ground, others] = [true, false].map((low) =>
    all.filter((block) => topOf(block) < floor + GROUND === low),
  );
  const open = handSolids(maxOpening);
  const costed = graspsOf(own, maxOpening, centre, pitches, floor + fingertip + GROUND).map((grasp) => {
    const { position, orientation } = grasp.hand;
    const lever = subtract(position, centre);
    const along = Math.abs(dot(lever, rotate(orientation, AXES[1])));
    const across = Math.abs(dot([lever[0], lever[1], 0], rotate(orientation, AXES[0])));
    const leverCost = LEVER_COSTS[0] * along + LEVER_COSTS[1] * across + SIDE_COST * lever[1];
    return { ...grasp, cost: grasp.cost + leverCost + postureCost(world.state.robot.hand, grasp.hand) };
  });
  const checked: Grasp[] = [];
  let least = COLLISION_COST;
  for (const grasp of costed.sort(byCost)) {
    if (grasp.cost > least + WORSE_GRASPS) break;
    const back = scale(pointing(grasp.hand), -1);
    if (freeDistance(blocksOf(open, grasp.hand, -0.001), ground, back, 0) === 0) continue;
    const cramp = crampCost(open, grasp.hand, own, back, APPROACH);
    if (cramp === COLLISION_COST) continue;
    const arm = back[2] < LEANING ? armCost(world, grasp.hand, all) : 0;
    const cost = grasp.cost + arm + cramp / 3 + crampCost(open, grasp.hand, others, back, APPROACH);
    checked.push({ ...grasp, cost });
    least = Math.min(least, cost);
  }
  return checked.sort(byCost).slice(0, MOST_GRASPS);
}

/** The best way to set an object down with any of these grasps. */
function bestPlan(
  world: World,
  body: number,
  site: Site | undefined,
  grasps: readonly Grasp[],
): { plan: CarryPlan; cost: number } | undefined {
  const { bodies } = world.state;
  const others = obstacles(world, [body]);
  const originHeight = bodies[body].position[2] - bottomOf(enclosing(bodyBlocks(world, body)));
  const rests = new Map<number, Resting[]>();
  let best: { plan: CarryPlan; cost: number } | undefined;
  for (const grasp of grasps) {
    const hold = compose(invert(bodies[body]), grasp.hand);
    if (!site) return { plan: { hold, rest: bodies[body], slack: 0 }, cost: grasp.cost };
    const loosened = handSolids(Math.min(world.spec.robot.gripper.maxOpening, grasp.width + 0.03));
    const turns = [0, ...YAWS.map((yaw) => wrap(site.yaw + yaw - yawOf(grasp.hand.orientation)))];
    for (const turn of turns.sort((a, b) => Math.abs(a) - Math.abs(b))) {
      const orientation = multiply(aboutZ(turn), bodies[body].orientation);
      const roughly = compose(at(add(site.spot, [0, 0, originHeight]), orientation), hold);
      const least = grasp.cost + postureCost(grasp.hand, roughly);
      if (least >= (best?.cost ?? Infinity)) continue;
      const key = Math.round(turn / SAME_TURN);
      if (!rests.has(key) && rests.size >= MOST_TURNS) continue;
      const poses = rests.get(key) ?? restingPoses(world.spec.bodies[body].solids, orientation, site, others);
      rests.set(key, poses);
      for (const { pose, cost: restCost } of poses) {
        for (const drop of site.mouth ? [SLIDING_HEIGHT] : DROPS) {
          const before = least + restCost + DROP_COST * drop;
          if (before >= (best?.cost ?? Infinity)) break;
          const hand = compose(at(add(pose.position, [0, 0, drop]), pose.orientation), hold);
          const cramp = crampCost(loosened, hand, others, site.mouth ?? UP, WAY_IN);
          if (before + cramp >= (best?.cost ?? Infinity)) continue;
          const cost = before + cramp + (pointing(hand)[2] > -LEANING ? armCost(world, hand, others) : 0);
          const slack = cramp + restCost < 0.1 && Math.min(...site.half) > 4 * SLACK ? SLACK : 0;
          const rest = at(
            add(subtract(pose.position, site.spot), [0, 0, site.mouth ? 0 : drop]),
            pose.orientation,
          );
          if (cost < (best?.cost ?? Infinity)) best = { plan: { hold, rest, slack }, cost };
        }
      }
    }
  }
  return best;
}

/** With no site, only the grasp counts. An object that is `held` stays in the hand as it is. Nothing, if no grasp fits. */
export function planCarry(
  world: World,
  body: number,
  site: Site | undefined,
  held: boolean,
): CarryPlan | undefined {
  const { hand, opening } = world.state.robot;
  if (held) return bestPlan(world, body, site, [{ hand, width: opening, cost: 0 }])?.plan;
  const upright = bestPlan(world, body, site, reachableGrasps(world, body, [0]));
  if (upright && upright.cost < GOOD_PLAN) return upright.plan;
  const pitched = bestPlan(
    world,
    body,
    site,
    reachableGrasps(world, body, site?.mouth ? STEEP_PITCHES : PITCHES),
  );
  return (pitched && pitched.cost < (upright?.cost ?? Infinity) ? pitched : upright)?.plan;
}
