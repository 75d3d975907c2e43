import {
  AXES,
  aboutZ,
  add,
  at,
  dot,
  type Pose,
  rotate,
  scale,
  subtract,
  toLocal,
  type Vec3,
  yawOf,
} from "../sim/pose.ts";
import { extent, type Solid } from "../sim/shapes.ts";
import type { Outline } from "./scene.ts";

export const circle = (radius: number): Outline => ({ type: "circle", radius });
export const rectangle = (x: number, y: number): Outline => ({ type: "rectangle", size: [x, y] });

export const halfSize = (outline: Outline): [number, number] =>
  outline.type === "circle" ? [outline.radius, outline.radius] : [outline.size[0] / 2, outline.size[1] / 2];

/** The radius of the smallest circle around it. */
export const outerRadius = (outline: Outline): number =>
  outline.type === "circle" ? outline.radius : Math.hypot(...halfSize(outline));

/** How far inside the outline a point is. Negative outside. */
export function depthInside(outline: Outline, [x, y]: Vec3): number {
  if (outline.type === "circle") return outline.radius - Math.hypot(x, y);
  const pastX = Math.abs(x) - outline.size[0] / 2;
  const pastY = Math.abs(y) - outline.size[1] / 2;
  return pastX > 0 && pastY > 0 ? -Math.hypot(pastX, pastY) : -Math.max(pastX, pastY);
}

/** An outline at a place on the table. */
export interface Footprint {
  outline: Outline;
  pose: Pose;
}

export const footprint = (outline: Outline, { position, orientation }: Pose): Footprint => ({
  outline,
  pose: at([position[0], position[1], 0], aboutZ(yawOf(orientation))),
});

/** How far a point is from a footprint, seen from above. Negative inside. */
export const distanceTo = ({ outline, pose }: Footprint, point: Vec3): number =>
  -depthInside(outline, toLocal(pose, point));

const axesOf = ({ pose }: Footprint): Vec3[] => [
  rotate(pose.orientation, AXES[0]),
  rotate(pose.orientation, AXES[1]),
];

/** How far a footprint reaches from its centre in a level direction. */
export function reachOf(print: Footprint, direction: Vec3): number {
  if (print.outline.type === "circle") return print.outline.radius;
  const half = halfSize(print.outline);
  return axesOf(print).reduce((sum, axis, i) => sum + half[i] * Math.abs(dot(axis, direction)), 0);
}

/** The gap between two footprints, or a little less for rectangles that lie corner to corner. Negative if they overlap. */
export function gapBetween(a: Footprint, b: Footprint): number {
  if (a.outline.type === "circle") return distanceTo(b, a.pose.position) - a.outline.radius;
  if (b.outline.type === "circle") return gapBetween(b, a);
  const apart = subtract(a.pose.position, b.pose.position);
  return Math.max(
    ...[...axesOf(a), ...axesOf(b)].map(
      (axis) => Math.abs(dot(apart, axis)) - reachOf(a, axis) - reachOf(b, axis),
    ),
  );
}

/** The least rectangle under some solids whose sides follow a level direction. */
export function rectangleUnder(solids: readonly Solid[], pose: Pose, [x, y]: Vec3): Footprint {
  const heading = aboutZ(Math.atan2(y, x));
  const [along, across] = [AXES[0], AXES[1]].map((axis) => {
    const direction = rotate(heading, axis);
    const [least, most] = extent(solids, pose, direction);
    return { size: most - least, middle: scale(direction, (least + most) / 2) };
  });
  return { outline: rectangle(along.size, across.size), pose: at(add(along.middle, across.middle), heading) };
}
