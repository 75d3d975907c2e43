// The pegs of a rack, and whether one of them passes through a handle.

import {
  add,
  at,
  clamp,
  dot,
  length,
  ORIGIN,
  type Pose,
  rotate,
  scale,
  subtract,
  toWorld,
  UP,
  type Vec3,
} from "../sim/pose.ts";
import type { Solid } from "../sim/shapes.ts";
import type { BodySpec } from "../sim/spec.ts";
import { handleLoopOf } from "./handles.ts";

export interface Peg {
  root: Vec3;
  /** A unit vector from the root to the tip, and how far that is. */
  direction: Vec3;
  span: number;
  radius: number;
}

/** A rod that rises more steeply than this sine is a post. */
const STEEPEST = 0.6;

/** The rods that stand out from a fixture at `pose`, each from its lower end. A loose body has none. */
export function pegsOf({ mass, solids }: Pick<BodySpec, "mass" | "solids">, pose: Pose): Peg[] {
  if (mass !== null) return [];
  return solids.flatMap(({ shape, pose: own }) => {
    const axis = rotate(pose.orientation, rotate(own.orientation, UP));
    if (shape.type !== "capsule" || Math.abs(axis[2]) > STEEPEST) return [];
    const direction = scale(axis, axis[2] < 0 ? -1 : 1);
    const root = subtract(toWorld(pose, own.position), scale(direction, shape.span / 2));
    return [{ root, direction, span: shape.span, radius: shape.radius }];
  });
}

export const hasPegs = (body: Pick<BodySpec, "mass" | "solids">): boolean =>
  pegsOf(body, at(ORIGIN)).length > 0;

export const pointOnPeg = ({ root, direction }: Peg, distance: number): Vec3 =>
  add(root, scale(direction, distance));

/** How deep in a peg the hole of a body's handle gets, in metres. If negative, it is that far from the nearest peg. */
export function marginOnPegs(solids: readonly Solid[], pose: Pose, pegs: readonly Peg[]): number {
  const loop = handleLoopOf(solids);
  let margin = -Infinity;
  for (const point of (loop?.points ?? [[0, 0, 0] as const]).map((each) => toWorld(pose, each))) {
    for (const peg of pegs) {
      const nearest = pointOnPeg(peg, clamp(dot(subtract(point, peg.root), peg.direction), 0, peg.span));
      margin = Math.max(margin, (loop ? peg.radius : 0) - length(subtract(point, nearest)));
    }
  }
  return margin;
}
