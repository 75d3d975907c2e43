// Where an object is in a recorded step, from poses alone. It is used to choose frames, never to label them.
import { depthInside } from "../../../scenes/outline.ts";
import { marginOnPegs } from "../../../scenes/pegs.ts";
import { placeOf } from "../../../scenes/places.ts";
import type { Scene, Target } from "../../../scenes/scene.ts";
import { compose, invert, type Pose, UP } from "../../../sim/pose.ts";
import { extent } from "../../../sim/shapes.ts";

/** An object that rests on a floor can sink into it by a little. */
const SINKING = 0.005;

export interface RelativePosition {
  /** Metres by which its middle is within the place's outline, seen from above. On a rack, by which a peg is within its handle. */
  depth: number;
  /** From the place's floor up to its lowest point. */
  height: number;
  /** It is over the floor and below the rim, whether it rests there or not. */
  within: boolean;
}

export function relativePosition(
  { objects, world }: Scene,
  bodies: readonly Pose[],
  object: number,
  target: Target,
): RelativePosition {
  const { frame, region, pegs } = placeOf(objects, world, bodies, target);
  const { body } = objects[object];
  if (pegs) {
    const depth = marginOnPegs(world.bodies[body].solids, bodies[body], pegs);
    return { depth, height: 0, within: depth >= 0 };
  }
  const pose = compose(invert(frame), bodies[body]);
  const [bottom] = extent(world.bodies[body].solids, pose, UP);
  const depth = depthInside(region.outline, pose.position) + region.flare;
  return {
    depth,
    height: bottom - region.floor,
    within: depth >= 0 && bottom > region.floor - SINKING && bottom < region.top,
  };
}
