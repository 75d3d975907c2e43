// The pose in which an object that is too long to lie in a round container stands in it, leaning on the rim.

import {
  AXES,
  aboutAxis,
  aboutZ,
  at,
  compose,
  invert,
  ORIGIN,
  type Pose,
  type Vec3,
} from "../../sim/pose.ts";
import { extent, type Solid } from "../../sim/shapes.ts";
import { outerRadius } from "../outline.ts";
import type { Region } from "../scene.ts";

/** It starts this far from the floor and the wall, in metres. */
const GAP = 0.0015;

/** In the container's frame, leaning toward +x. `topEnd` is the level direction, in the body's own frame, that goes up. */
export function standingPose(
  solids: readonly Solid[],
  topEnd: Vec3,
  { outline, floor, top, flare }: Region,
): Pose {
  const lying = at(ORIGIN, aboutZ(-Math.atan2(topEnd[1], topEnd[0])));
  const [[foot], [right, left], [under, over]] = AXES.map((axis) => extent(solids, lying, axis));
  const halfChord = (radius: number): number =>
    Math.sqrt(Math.max(0, radius * radius - ((left - right) * (left - right)) / 4));
  const footX = GAP + (over - under) - halfChord(outerRadius(outline));
  const slope = Math.atan2(top - floor, halfChord(outerRadius(outline) + flare) - GAP - footX);
  const leaning = at([footX, 0, floor + GAP], aboutAxis(AXES[1], -slope));
  return compose(compose(leaning, invert(at([foot, (left + right) / 2, under]))), lying);
}
