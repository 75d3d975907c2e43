// Objects to eat. Each has its origin at its middle.
import { aboutZ, at, ORIGIN, type Vec3 } from "../../sim/pose.ts";
import { box, capsule, cylinder, painted, type Solid, type Visual } from "../../sim/shapes.ts";
import { circle, rectangle } from "../outline.ts";
import type { ColorName } from "./colors.ts";
import type { ObjectKind } from "./kind.ts";
import { ALONG_X, LEAF, lathe, PAPER, ROLLING_DAMPING, STALK, sphere, sphereOnFoot } from "./shapes.ts";

const stalk = (z: number): Visual[] => painted(STALK, capsule([0, 0, z], [0.003, 0, z + 0.016], 0.002));
const leaf = (z: number): Visual[] =>
  painted(LEAF, capsule([-0.004, 0.003, z], [-0.014, 0.009, z + 0.001], 0.0042));

function roundFruit(
  color: ColorName,
  mass: number,
  radius: number,
  visuals: ObjectKind["visuals"],
  more: Solid[] = [],
): ObjectKind {
  return {
    color,
    mass,
    angularDamping: ROLLING_DAMPING,
    rounded: true,
    outline: circle(radius + 0.002),
    solids: [...sphereOnFoot(radius), ...more],
    visuals,
  };
}

/** An object that lies along x, and collides as a capsule. */
function oblong(
  color: ColorName,
  mass: number,
  length: number,
  radius: number,
  visuals: ObjectKind["visuals"],
): ObjectKind {
  const end = length / 2 - radius;
  return {
    color,
    mass,
    angularDamping: ROLLING_DAMPING,
    rounded: true,
    outline: rectangle(length, 2 * radius),
    solids: [capsule([-end, 0, 0], [end, 0, 0], radius)],
    visuals,
  };
}

/** A point on the banana's arc, from -1 at the tip to 1 at the stalk. */
const bananaArc = (t: number): Vec3 => [
  0.085 * Math.sin(0.95 * t),
  0.085 * (1 - Math.cos(0.95 * t)) - 0.006,
  0,
];
const BANANA_RADII = [3, 11, 14, 15.5, 16, 16, 16, 15.5, 14, 10, 4].map((millimetres) => millimetres / 1000);

/** Bars along the arc. On capsules a banana that lands on its back rocks for many seconds. */
const BANANA_SOLIDS = [-0.62, 0, 0.62].map(
  (t): Solid => ({ ...box([0.054, 0.029, 0.029]), pose: at(bananaArc(t), aboutZ(0.95 * t)) }),
);

export const FOOD = {
  apple: roundFruit("red", 0.13, 0.03, (color) => [
    ...painted(color, lathe("0 -26, 12 -29, 22 -24, 29 -12, 32 2, 31 14, 25 25, 15 29, 7 27, 0 22")),
    ...stalk(0.022),
    ...leaf(0.031),
  ]),
  tangerine: roundFruit("orange", 0.08, 0.025, (color) => [
    ...painted(color, lathe("0 -23, 12 -24, 22 -17, 27 -5, 27 6, 22 18, 11 24, 0 23")),
    ...painted(LEAF, cylinder(0.005, 0.022, 0.026)),
  ]),
  pear: roundFruit(
    "green",
    0.13,
    0.027,
    (color) => [
      ...painted(color, lathe("0 -25, 13 -26, 24 -17, 29 -3, 26 11, 18 22, 14 33, 11 42, 5 47, 0 47")),
      ...stalk(0.045),
    ],
    [sphere(0.013, [0, 0, 0.026])],
  ),
  banana: {
    color: "yellow",
    mass: 0.11,
    angularDamping: ROLLING_DAMPING,
    rounded: true,
    outline: rectangle(0.15, 0.07),
    solids: BANANA_SOLIDS,
    visuals: (color) => [
      ...painted(color, {
        shape: { type: "tube", path: [-1, -0.5, 0, 0.5, 1].map(bananaArc), radii: BANANA_RADII },
        pose: at(ORIGIN),
      }),
      ...painted(
        STALK,
        capsule(bananaArc(0.97), bananaArc(1.06), 0.0045),
        capsule(bananaArc(-0.98), bananaArc(-1), 0.004),
      ),
    ],
  },
  egg: oblong("white", 0.06, 0.058, 0.021, (color) =>
    painted(
      color,
      lathe("0 -28, 9 -26, 16 -20, 20 -12, 21.3 -3, 20 7, 16.5 16, 11.5 24, 6 28.5, 0 30", ALONG_X),
    ),
  ),
  lemon: oblong("yellow", 0.08, 0.066, 0.022, (color) =>
    painted(
      color,
      lathe("0 -36, 4 -34, 7 -28, 16 -21, 21 -10, 22.5 0, 21 10, 16 21, 7 28, 4 34, 0 36", ALONG_X),
    ),
  ),
  carrot: {
    ...oblong("orange", 0.05, 0.1, 0.012, (color) => [
      ...painted(color, lathe("0 -52, 4 -49, 9 -20, 13 15, 13 30, 8 35, 0 35", ALONG_X)),
      ...painted(LEAF, ...[-0.01, 0, 0.01].map((y) => capsule([0.034, 0, 0], [0.053, y, 0.002], 0.003))),
    ]),
    solids: [box([0.1, 0.023, 0.023])],
  },
  donut: {
    color: "pink",
    mass: 0.04,
    angularDamping: ROLLING_DAMPING,
    rounded: true,
    outline: circle(0.033),
    solids: [cylinder(0.032, -0.012, 0.012)],
    visuals: (color) => [
      ...painted("#d9a05b", lathe("10 2, 11 -7, 21 -12, 31 -7, 33 2")),
      ...painted(color, lathe("33 2, 30 9, 21 12, 13 9, 10 2")),
      ...painted(
        PAPER,
        ...[
          [0.02, 0.006],
          [-0.012, 0.017],
          [-0.006, -0.02],
        ].map(([x, y]) => box([0.006, 0.003, 0.002], [x, y, 0.012])),
      ),
    ],
  },
  peach: roundFruit("pink", 0.12, 0.029, (color) => [
    ...painted(color, ...[-0.003, 0.003].map((y) => sphere(0.028, [0, y, 0]))),
    ...leaf(0.028),
  ]),
  lime: oblong("green", 0.06, 0.054, 0.021, (color) =>
    painted(color, lathe("0 -29, 4 -26, 14 -19, 20 -9, 21.5 0, 20 9, 14 19, 4 26, 0 29", ALONG_X)),
  ),
  potato: oblong("brown", 0.07, 0.06, 0.02, (color) => [
    ...painted(color, capsule([-0.011, 0, 0], [0.002, 0.002, 0], 0.02), sphere(0.018, [0.013, -0.002, 0])),
    ...painted("#d8bd8a", sphere(0.003, [-0.008, 0.004, 0.018]), sphere(0.003, [0.013, -0.006, 0.016])),
  ]),
  cucumber: oblong("green", 0.12, 0.14, 0.016, (color) => [
    ...painted(color, capsule([-0.054, 0, 0], [0.054, 0, 0], 0.016)),
    ...painted(
      "#b9dc8c",
      ...[-0.007, 0.007].map((y) => capsule([-0.05, y, 0.0128], [0.05, y, 0.0128], 0.002)),
    ),
  ]),
} satisfies Record<string, ObjectKind>;
