// Objects that lie on their side.
import {
  AXES,
  aboutAxis,
  aboutZ,
  clamp,
  cross,
  multiply,
  type Pose,
  type Quat,
  rotate,
  UP,
  type Vec3,
} from "../sim/pose.ts";
import type { Solid } from "../sim/shapes.ts";
import { type Footprint, rectangleUnder } from "./outline.ts";

/** Lays an object down with its top toward +x. Its own x axis stays level, so a handle ends up at its side. */
export const LAID_DOWN: Quat = multiply(aboutZ(Math.PI / 2), aboutAxis(AXES[0], Math.PI / 2));

/** The angle between a body's own upward axis and the world's, in radians. */
export const tiltOf = ({ orientation }: Pose): number => Math.acos(clamp(rotate(orientation, UP)[2], -1, 1));

/** The least rotation that takes a unit vector straight up. */
export function rotationToUp(vector: Vec3): Quat {
  const [x, y, z] = cross(vector, UP);
  const size = Math.hypot(x, y, z, 1 + vector[2]);
  return [x / size, y / size, z / size, (1 + vector[2]) / size];
}

/** It is nearer to its side than to its base or its top. */
export const isLying = (pose: Pose): boolean => Math.abs(tiltOf(pose) - Math.PI / 2) < Math.PI / 4;

/** The area that a lying body covers. Its kind's outline is that of its base. */
export const lyingFootprint = (solids: readonly Solid[], pose: Pose): Footprint =>
  rectangleUnder(solids, pose, rotate(pose.orientation, UP));
