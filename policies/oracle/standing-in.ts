// Tilts a long object, such as a spoon, so that it goes end first into a container that is too narrow for it to lie in.

import { targetAt } from "../../scenes/grasp.ts";
import { outerRadius } from "../../scenes/outline.ts";
import { turnOnto } from "../../scenes/pinches.ts";
import type { Place } from "../../scenes/places.ts";
import {
  AXES,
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
import { type Hold, planRelease } from "./release.ts";

/** Radians below level at which the object goes in, each with its cost in metres of release height. */
const SLOPES = [
  [1.2, 0],
  [0.95, 0.02],
];
/** It stands better on its heavier end. */
const LIGHT_END_COST = 0.04;

/** The body's own axis along which it is too long for the place's opening, if it is slim enough to go in along it. */
export function overlongAxis({ spec }: World, body: number, { region }: Place): Vec3 | undefined {
  const opening = 2 * (outerRadius(region.outline) + region.flare);
  const [longest, next] = AXES.map((axis) => {
    const [least, most] = extent(spec.bodies[body].solids, at(ORIGIN), axis);
    return { axis, size: most - least };
  }).sort((a, b) => b.size - a.size);
  return longest.size > opening && next.size < Math.min(opening, longest.size / 2) ? longest.axis : undefined;
}

/** Of the ways to lower the held body along its `axis` onto `spot`, the one in which it gets deepest. */
export function planStandingIn(world: World, body: number, axis: Vec3, spot: Vec3): Hold {
  const [{ hand }, pose] = [world.state.robot, world.state.bodies[body]];
  const centre = toLocal(pose, world.centreOfMass(body));
  const ends = extent(world.spec.bodies[body].solids, at(ORIGIN), axis).map((end) => end - dot(centre, axis));
  const options = ends.flatMap((end, i) =>
    SLOPES.map(([slope, cost]) => {
      const toEnd = rotate(pose.orientation, scale(axis, Math.sign(end)));
      const level = normalize([toEnd[0], toEnd[1], 0]);
      const steep = add(scale(level, Math.cos(slope)), [0, 0, -Math.sin(slope)]);
      const hold: Hold = {
        tilt: targetAt(at(hand.position, multiply(turnOnto(toEnd, steep), hand.orientation))).tilt,
        anchor: toLocal(hand, toWorld(pose, add(centre, scale(axis, end / 2)))),
      };
      const release = planRelease(world, body, spot, hold);
      const isLighter = Math.abs(end) > Math.abs(ends[1 - i]);
      return { hold, cost: release.cost + cost + (isLighter ? LIGHT_END_COST : 0) };
    }),
  );
  return options.reduce((best, option) => (option.cost < best.cost ? option : best)).hold;
}
