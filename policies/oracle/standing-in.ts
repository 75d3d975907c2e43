// Tilts a long object, such as a spoon, so that it goes end first into a container that is too narrow for it to lie in.

import { type HandTarget, headingOf, reachableYaws, targetAt } from "../../scenes/grasp.ts";
import { turnOnto } from "../../scenes/pinches.ts";
import {
  add,
  at,
  dot,
  multiply,
  normalize,
  ORIGIN,
  rotate,
  scale,
  toLocal,
  toWorld,
  type Vec3,
} from "../../sim/pose.ts";
import { extent } from "../../sim/shapes.ts";
import type { World } from "../../sim/world.ts";
import { strainOf } from "./rehearsal.ts";
import { type Hold, planRelease } from "./release.ts";
import type { Approach } from "./steering.ts";

/** Radians below level at which the object goes in, each with its cost in metres of release height. */
const SLOPES = [
  [1.2, 0],
  [0.95, 0.02],
];
/** It stands better on its heavier end. */
const LIGHT_END_COST = 0.04;
/** The cost of a radian of strain, and about the strain of the easiest carry. */
const STRAIN_COST = 0.015;
const LEAST_STRAIN = 3;

/** Of the ways to lower the held body along its `axis` onto `spot`, the one in which it gets deepest for the least strain on the arm. */
export function planStandingIn(
  world: World,
  body: number,
  axis: Vec3,
  spot: Vec3,
  approachTo: (release: HandTarget) => Approach,
): Hold {
  const [{ hand }, pose] = [world.state.robot, world.state.bodies[body]];
  const centre = toLocal(pose, world.centreOfMass(body));
  const ends = extent(world.spec.bodies[body].solids, at(ORIGIN), axis).map((end) => end - dot(centre, axis));
  const yaws = reachableYaws(world.spec.robot, spot, headingOf(hand), []).filter((_, i) => i % 3 === 0);
  const options = ends.flatMap((end, i) =>
    SLOPES.flatMap(([slope, cost]) => {
      const toEnd = rotate(pose.orientation, scale(axis, Math.sign(end)));
      const level = normalize([toEnd[0], toEnd[1], 0]);
      const steep = add(scale(level, Math.cos(slope)), [0, 0, -Math.sin(slope)]);
      const tilt = targetAt(at(hand.position, multiply(turnOnto(toEnd, steep), hand.orientation))).tilt;
      const anchor = toLocal(hand, toWorld(pose, add(centre, scale(axis, end / 2))));
      const isLighter = Math.abs(end) > Math.abs(ends[1 - i]);
      return yaws.map((yaw) => {
        const hold: Hold = { tilt, anchor, yaw };
        const release = planRelease(world, body, spot, hold);
        return { hold, release, cost: release.cost + cost + (isLighter ? LIGHT_END_COST : 0) };
      });
    }),
  );
  options.sort((a, b) => a.cost - b.cost);
  let best = { hold: options[0].hold, cost: Infinity };
  for (const { hold, release, cost } of options) {
    if (cost + STRAIN_COST * LEAST_STRAIN >= best.cost) break;
    const total = cost + STRAIN_COST * strainOf(world, approachTo(release));
    if (total < best.cost) best = { hold, cost: total };
  }
  return best.hold;
}
