// Shapes and colours that the catalogue's kinds share.
import { at, fromRotationVector, ORIGIN } from "../../sim/pose.ts";
import { box, type Solid, type Visual } from "../../sim/shapes.ts";

/** Angular damping for objects that can roll. */
export const ROLLING_DAMPING = 12;
export const STEEL = "#c3c7cd";
export const STALK = "#4a3318";
export const LEAF = "#3d7d2a";
export const PAPER = "#fafafa";

/** Lays a shape whose axis is z along x. */
export const ALONG_X = at(ORIGIN, fromRotationVector([0, Math.PI / 2, 0]));

/** A surface of revolution from a profile of radii and heights in millimetres, from the bottom up: "0 -5, 8 0, 0 5". */
export function lathe(profile: string, pose = at(ORIGIN)): Omit<Visual, "color"> {
  const points = profile.split(",").map((point) =>
    point
      .trim()
      .split(" ")
      .map((millimetres) => Number(millimetres) / 1000),
  );
  return { shape: { type: "lathe", profile: points.map(([radius, z]) => [radius, z]) }, pose };
}

export const sphere = (radius: number, position = ORIGIN): Solid => ({
  shape: { type: "sphere", radius },
  pose: at(position),
});

/** A ball on a flat foot, for fruit. A rounded cylinder would be closer to its look, but wobbles for seconds on a plate. */
export const sphereOnFoot = (radius: number): Solid[] => [
  sphere(radius, [0, 0, 0.002]),
  box([(radius * 14) / 15, (radius * 14) / 15, 0.01], [0, 0, 0.006 - radius]),
];
