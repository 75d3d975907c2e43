// Plans how to bring in an object that a task puts just past where the hand can point down. The hand leans outward,
// which takes the wrist back toward the base, and comes in low, since a stretched arm cannot rise far.
import { aboutAxis, add, at, multiply, normalize, type Pose, scale, type Vec3 } from "../../sim/pose.ts";
import type { Solid } from "../../sim/shapes.ts";
import { TABLE } from "../../sim/spec.ts";
import type { World } from "../../sim/world.ts";
import { openHand, orientationOf, planGrasp } from "../grasp.ts";
import { canLowerTo } from "./hand.ts";
import { atHeight, crossing, rehearse, USUAL_TRAVEL_HEIGHT } from "./paths.ts";

/** How far past the robot's `reach` an object can be fetched from, and how far inside it the object is set down, in metres. */
const MOST_BEYOND_REACH = 0.1;
const WITHIN_REACH = 0.1;
const LEANS = [0, 10, 15, 20, 25, 30].map((degrees) => (degrees * Math.PI) / 180);
/** A leaning hand has one finger lower, so it may have to stop this many metres higher. */
const RISES = [0, 0.003, 0.006, 0.009];
/** Metres over the grasp at which the hand goes out, and comes back with the object. */
const [HOVER, LIFT] = [0.05, 0.015];
/** The arm must be able to go this much further, since an elbow that straightens can lock on its wrong side. */
const STRETCH_ROOM = 0.01;
/** The way back is checked for obstacles at these shares of its length. */
const SHARES = [0, 0.25, 0.5, 0.75, 1];

export interface Fetch {
  /** With open fingers. The hand crosses the table to the first, and grasps at the last. */
  out: Pose[];
  /** With the object. The hand lets go at the last. */
  back: Pose[];
  /** Where the object then is. */
  fetched: Pose;
}

const moved = ({ position, orientation }: Pose, by: Vec3): Pose => at(add(position, by), orientation);

export const metresBeyondReach = ({ spec }: World, { position: [x, y] }: Pose): number =>
  Math.hypot(x, y) - spec.robot.reach[1];

/** Nothing, if the body is within reach, too far, not alone on the table, or has no free way in. */
export function planFetch(world: World, body: number): Fetch | undefined {
  const { robot, bodies } = world.spec;
  const pose = world.state.bodies[body];
  const beyond = metresBeyondReach(world, pose);
  if (beyond <= 0 || beyond > MOST_BEYOND_REACH || bodies[body].mass === null) return undefined;
  if (world.supports(body).some((below) => below !== TABLE)) return undefined;
  const outward = normalize([pose.position[0], pose.position[1], 0]);
  const upright = planGrasp(world, body, Math.atan2(outward[1], outward[0]));
  if (!upright?.clear) return undefined;
  const inward = scale(outward, -(beyond + WITHIN_REACH));
  const hand = openHand(robot.gripper, 0);
  const isFree = (solids: readonly Solid[], from: Pose): boolean =>
    SHARES.every((share) => canLowerTo(world, solids, moved(from, scale(inward, share)), [body]));
  if (!isFree(bodies[body].solids, moved(pose, [0, 0, LIFT]))) return undefined;
  for (const lean of LEANS) {
    const leaning = multiply(aboutAxis([outward[1], -outward[0], 0], lean), orientationOf(upright));
    const grasp = RISES.map((rise) => at(add(upright.position, [0, 0, rise]), leaning)).find((each) =>
      isFree(hand, each),
    );
    if (!grasp) continue;
    const [over, lifted] = [HOVER, LIFT].map((metres) => atHeight(grasp, grasp.position[2] + metres));
    const out = [moved(over, inward), over, grasp];
    const back = [lifted, moved(lifted, inward), moved(grasp, inward)];
    const stretched = moved(over, scale(outward, STRETCH_ROOM));
    const path = [...crossing(world.state.robot.hand, out[0], USUAL_TRAVEL_HEIGHT), out[0], stretched, grasp];
    if (rehearse(robot, world.state.robot.joints, [...path, ...back]))
      return { out, back, fetched: moved(pose, inward) };
  }
  return undefined;
}
