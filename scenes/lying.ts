// Objects that lie on their side.
import {
  AXES,
  aboutAxis,
  aboutZ,
  add,
  at,
  clamp,
  cross,
  multiply,
  type Pose,
  type Quat,
  rotate,
  scale,
  UP,
  type Vec3,
} from "../sim/pose.ts";
import { extent, type Solid } from "../sim/shapes.ts";
import { type Footprint, rectangle } from "./outline.ts";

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
export function lyingFootprint(solids: readonly Solid[], pose: Pose): Footprint {
  const [x, y] = rotate(pose.orientation, UP);
  const heading = aboutZ(Math.atan2(y, x));
  const [along, across] = [AXES[0], AXES[1]].map((axis) => {
    const direction = rotate(heading, axis);
    const [least, most] = extent(solids, pose, direction);
    return { size: most - least, middle: scale(direction, (least + most) / 2) };
  });
  return { outline: rectangle(along.size, across.size), pose: at(add(along.middle, across.middle), heading) };
}
