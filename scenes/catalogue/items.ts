// Objects that a hand picks up, other than food. Each has its origin at its middle.
import { aboutZ, at, fromRotationVector, ORIGIN, type Vec3 } from "../../sim/pose.ts";
import { box, capsule, cylinder, painted, type Solid } from "../../sim/shapes.ts";
import { circle, rectangle } from "../outline.ts";
import type { ColorName } from "./colors.ts";
import type { ObjectKind } from "./kind.ts";
import { ALONG_X, LEAF, lathe, PAPER, ROLLING_DAMPING, STEEL, sphere, sphereOnFoot } from "./shapes.ts";

const INK = "#26262a";

/** An object that collides as a box. */
function boxShaped(
  color: ColorName,
  mass: number,
  size: Vec3,
  visuals: ObjectKind["visuals"] = (paint) => painted(paint, box(size)),
): ObjectKind {
  return { color, mass, outline: rectangle(size[0], size[1]), solids: [box(size)], visuals };
}

/** An object that stands, and collides as a cylinder. */
function cylindrical(
  color: ColorName,
  mass: number,
  radius: number,
  height: number,
  visuals: ObjectKind["visuals"],
): ObjectKind {
  return {
    color,
    mass,
    angularDamping: ROLLING_DAMPING,
    upright: true,
    outline: circle(radius),
    solids: [cylinder(radius, -height / 2, height / 2)],
    visuals,
  };
}

const hull = (points: Vec3[]): Solid => ({ shape: { type: "hull", points }, pose: at(ORIGIN) });

/** The napkin's top layer, with one corner folded away. */
const FOLD = hull(
  [0.001, 0.006].flatMap((z): Vec3[] => [
    [-0.045, -0.03, z],
    [0.045, -0.03, z],
    [0.045, 0, z],
    [0.012, 0.03, z],
    [-0.045, 0.03, z],
  ]),
);
const GABLE = hull(
  [-0.021, 0.021].flatMap((y): Vec3[] => [
    [-0.021, y, 0.02],
    [0.021, y, 0.02],
    [0, y, 0.036],
  ]),
);

/** A lump with facets, turned by `twist`. Several through each other look crumpled. */
function crumple(twist: number): Solid {
  const points = Array.from({ length: 11 }, (_, i): Vec3 => {
    const z = 1 - (2 * i + 1) / 11;
    const across = 0.026 * Math.sqrt(1 - z * z);
    return [across * Math.cos(2.4 * i), across * Math.sin(2.4 * i), 0.025 * z];
  });
  return { ...hull(points), pose: at(ORIGIN, aboutZ(twist)) };
}

const PIPS: Vec3[] = [
  [0, 0, 1],
  [0.55, 0.55, 1],
  [-0.55, -0.55, 1],
  [0.55, -0.55, 1],
  [-0.55, 0.55, 1],
  [1, 0, 0],
  [-1, 0.5, 0.5],
  [-1, -0.5, -0.5],
  [0, 1, 0],
  [0.5, -1, 0.5],
  [-0.5, -1, -0.5],
];

export const ITEMS = {
  cube: boxShaped("red", 0.045, [0.04, 0.04, 0.04]),
  block: boxShaped("blue", 0.05, [0.08, 0.035, 0.025]),
  ball: {
    color: "orange",
    mass: 0.04,
    angularDamping: ROLLING_DAMPING,
    rounded: true,
    outline: circle(0.025),
    solids: [sphere(0.025)],
    visuals: (color) => [
      ...painted(color, sphere(0.025)),
      ...painted(
        PAPER,
        ...[0.6, 2.17].map((tilt) =>
          lathe("25 -3, 25.6 0, 25 3", at(ORIGIN, fromRotationVector([tilt, 0.3, 0]))),
        ),
      ),
    ],
  },
  can: {
    ...cylindrical("red", 0.17, 0.027, 0.076, (color) => [
      ...painted(STEEL, cylinder(0.026, -0.038, 0.038)),
      ...painted(color, cylinder(0.027, -0.032, 0.032)),
      ...painted(PAPER, cylinder(0.0274, -0.006, 0.008)),
      ...painted("#7d8188", box([0.018, 0.009, 0.001], [0.008, 0, 0.0385])),
    ]),
    reversible: true,
  },
  bottle: {
    ...cylindrical("green", 0.1, 0.021, 0.1, (color) => [
      ...painted(color, lathe("0 -50, 21 -50, 21 -48, 21 15, 18 25, 10 34, 9 42")),
      ...painted(PAPER, cylinder(0.0215, -0.028, -0.002), cylinder(0.011, 0.04, 0.05)),
    ]),
    rounded: true,
    solids: [cylinder(0.021, -0.05, 0.025), cylinder(0.011, 0.025, 0.05)],
  },
  cup: {
    ...cylindrical("blue", 0.08, 0.027, 0.05, (color) => [
      ...painted(color, lathe("0 -25, 22 -25, 25 -20, 27 25, 24 25"), {
        shape: {
          type: "tube",
          path: [
            [0.024, 0, 0.016],
            [0.038, 0, 0.012],
            [0.038, 0, -0.008],
            [0.023, 0, -0.014],
          ],
          radii: Array(8).fill(0.0035),
        },
        pose: at(ORIGIN),
      }),
      ...painted(PAPER, lathe("24 25, 21 -18, 0 -19")),
    ]),
    rounded: true,
    outline: circle(0.036),
    solids: [cylinder(0.027, -0.025, 0.025), box([0.016, 0.007, 0.03], [0.033, 0, 0.001])],
  },
  milk: {
    ...boxShaped("blue", 0.12, [0.042, 0.042, 0.076], (color) => [
      ...painted(
        PAPER,
        box([0.042, 0.042, 0.058], [0, 0, -0.009]),
        box([0.003, 0.042, 0.008], [0, 0, 0.034]),
      ),
      ...painted(color, GABLE, box([0.0426, 0.0426, 0.016], [0, 0, -0.016])),
    ]),
    rounded: true,
    upright: true,
  },
  sponge: boxShaped("yellow", 0.015, [0.085, 0.055, 0.03], (color) => [
    ...painted(color, box([0.085, 0.055, 0.022], [0, 0, -0.004])),
    ...painted("#1f5c37", box([0.081, 0.047, 0.008], [0, 0, 0.011])),
  ]),
  napkin: boxShaped("white", 0.01, [0.09, 0.06, 0.012], (color) => [
    ...painted(color, box([0.09, 0.06, 0.007], [0, 0, -0.0025]), FOLD),
    ...painted("#5b7fb5", ...[-0.034, -0.025].map((x) => box([0.004, 0.06, 0.0006], [x, 0, 0.0063]))),
  ]),
  book: boxShaped("red", 0.08, [0.095, 0.064, 0.02], (color) => [
    ...painted(
      color,
      ...[-1, 1].map((side) => box([0.095, 0.064, 0.003], [0, 0, side * 0.0085])),
      box([0.095, 0.003, 0.02], [0, 0.0305, 0]),
    ),
    ...painted(PAPER, box([0.092, 0.061, 0.014]), box([0.016, 0.036, 0.0006], [0.02, 0, 0.0103])),
  ]),
  paper: {
    color: "white",
    mass: 0.01,
    angularDamping: ROLLING_DAMPING,
    rounded: true,
    outline: circle(0.025),
    solids: sphereOnFoot(0.023),
    visuals: (color) => [...painted(color, crumple(0), crumple(1)), ...painted("#b9bcc2", crumple(2.9))],
  },
  battery: {
    ...boxShaped("black", 0.07, [0.052, 0.024, 0.024], (color) => [
      ...painted(color, lathe("0 -25, 12.5 -25, 12.5 -24, 12.5 8", ALONG_X)),
      ...painted("#d1863a", lathe("12.5 8, 12.5 23, 12.5 24, 0 24", ALONG_X)),
      ...painted(STEEL, lathe("4 24, 4 28, 0 28", ALONG_X)),
    ]),
    rounded: true,
  },
  marker: {
    ...boxShaped("blue", 0.02, [0.11, 0.017, 0.017], (color) => [
      ...painted(PAPER, lathe("8.5 -48, 8.5 18", ALONG_X)),
      ...painted(
        color,
        lathe("0 -55, 8.5 -55, 8.5 -48", ALONG_X),
        lathe("0 18, 9.5 18, 9.5 20, 8.5 54, 0 55", ALONG_X),
      ),
    ]),
    rounded: true,
  },
  die: boxShaped("white", 0.04, [0.038, 0.038, 0.038], (color) => [
    ...painted(color, box([0.038, 0.038, 0.038])),
    ...painted(
      INK,
      ...PIPS.map(([x, y, z]) => box([0.007, 0.007, 0.007], [0.016 * x, 0.016 * y, 0.016 * z])),
    ),
  ]),
  jar: cylindrical("red", 0.15, 0.028, 0.064, (color) => [
    ...painted(color, lathe("0 -32, 26 -32, 28 -28, 28 14, 23 22")),
    ...painted("#d4af37", cylinder(0.025, 0.022, 0.032)),
    ...painted(PAPER, cylinder(0.0284, -0.018, 0.002)),
  ]),
  soap: boxShaped("pink", 0.07, [0.078, 0.05, 0.026], (color) => [
    ...painted(
      color,
      box([0.052, 0.026, 0.026]),
      ...[-1, 1].flatMap((side) => [
        capsule([-0.026, side * 0.012, 0], [0.026, side * 0.012, 0], 0.013),
        capsule([side * 0.026, -0.012, 0], [side * 0.026, 0.012, 0], 0.013),
      ]),
    ),
    ...painted(PAPER, box([0.03, 0.014, 0.0006], [0, 0, 0.0133])),
  ]),
  candle: {
    ...cylindrical("purple", 0.06, 0.018, 0.05, (color) => [
      ...painted(color, cylinder(0.018, -0.025, 0.025)),
      ...painted("#ffc62e", lathe("0 26, 5 33, 3 40, 0 47")),
    ]),
    rounded: true,
  },
  plant: {
    ...cylindrical("brown", 0.12, 0.026, 0.05, (color) => [
      ...painted(color, lathe("0 -25, 18 -25, 25 8, 26 14, 0 14")),
      ...painted(
        LEAF,
        ...[0, 1, 2, 3, 4].map((i) =>
          capsule([0, 0, 0.014], [0.019 * Math.cos(1.26 * i), 0.019 * Math.sin(1.26 * i), 0.038], 0.006),
        ),
      ),
    ]),
    rounded: true,
  },
} satisfies Record<string, ObjectKind>;
