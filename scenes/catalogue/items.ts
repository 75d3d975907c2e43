// Things that a hand picks up. Each has its origin at its middle.
import { at, fromRotationVector, ORIGIN, type Vec3 } from "../../sim/pose.ts";
import { box, capsule, cylinder, painted, type Solid, type Visual } from "../../sim/shapes.ts";
import { circle, rectangle } from "../outline.ts";
import type { Kind } from "./kind.ts";

/** Stands in for rolling resistance, which Rapier lacks. */
const ROLLING = 12;
const STEEL = "#c3c7cd";
const STALK = "#4a3318";
const LEAF = "#3d7d2a";

type Part = Omit<Visual, "color">;

/** A turned shape from a profile in millimetres, from the bottom up. */
const turned = (millimetres: [number, number][], pose = at(ORIGIN)): Part => ({
  shape: { type: "lathe", profile: millimetres.map(([radius, z]) => [radius / 1000, z / 1000]) },
  pose,
});

const ALONG_X = at(ORIGIN, fromRotationVector([0, Math.PI / 2, 0]));
const CUBE = box([0.04, 0.04, 0.04]);
const BALL: Solid = { shape: { type: "sphere", radius: 0.025 }, pose: at(ORIGIN) };

/** A point on the banana's arc, from -1 at the tip to 1 at the stalk. */
const bananaArc = (t: number): Vec3 => [
  0.085 * Math.sin(0.95 * t),
  0.085 * (1 - Math.cos(0.95 * t)) - 0.006,
  0,
];

export const ITEMS = {
  cube: {
    color: "red",
    mass: 0.045,
    outline: rectangle(0.04, 0.04),
    solids: [CUBE],
    visuals: (color) => painted(color, CUBE),
  },
  ball: {
    color: "orange",
    mass: 0.04,
    angularDamping: ROLLING,
    rounded: true,
    outline: circle(0.025),
    solids: [BALL],
    visuals: (color) => [
      ...painted(color, BALL),
      ...painted(
        "#fafafa",
        turned(
          [
            [25, -3.5],
            [25.6, 0],
            [25, 3.5],
          ],
          at(ORIGIN, fromRotationVector([0.6, 0.3, 0])),
        ),
      ),
    ],
  },
  can: {
    color: "red",
    mass: 0.17,
    angularDamping: ROLLING,
    outline: circle(0.027),
    solids: [cylinder(0.027, -0.038, 0.038)],
    visuals: (color) => [
      ...painted(STEEL, cylinder(0.026, -0.038, 0.038)),
      ...painted(color, cylinder(0.027, -0.032, 0.032)),
      ...painted("#fafafa", cylinder(0.0274, -0.006, 0.008)),
      ...painted("#7d8188", box([0.018, 0.009, 0.001], [0.008, 0, 0.0385])),
    ],
  },
  apple: {
    color: "red",
    mass: 0.13,
    angularDamping: ROLLING,
    rounded: true,
    outline: circle(0.032),
    // A ball on a flat foot. A rounded cylinder would look nearer, but it wobbles for seconds on a plate.
    solids: [
      { shape: { type: "sphere", radius: 0.03 }, pose: at([0, 0, 0.002]) },
      box([0.028, 0.028, 0.01], [0, 0, -0.024]),
    ],
    visuals: (color) => [
      ...painted(
        color,
        turned([
          [0, -26],
          [12, -29],
          [22, -24],
          [29, -12],
          [32, 2],
          [31, 14],
          [25, 25],
          [15, 29],
          [7, 27],
          [0, 22],
        ]),
      ),
      ...painted(STALK, capsule([0, 0, 0.022], [0.003, 0, 0.038], 0.002)),
      ...painted(LEAF, capsule([-0.004, 0.003, 0.031], [-0.014, 0.009, 0.032], 0.0042)),
    ],
  },
  banana: {
    color: "yellow",
    mass: 0.11,
    angularDamping: ROLLING,
    rounded: true,
    outline: rectangle(0.15, 0.07),
    solids: [
      [-0.85, -0.25],
      [-0.25, 0.25],
      [0.25, 0.85],
    ].map(([from, to]) => capsule(bananaArc(from), bananaArc(to), 0.015)),
    visuals: (color) => [
      ...painted(color, {
        shape: {
          type: "tube",
          path: [-1, -0.5, 0, 0.5, 1].map(bananaArc),
          radii: [3, 11, 14, 15.5, 16, 16, 16, 15.5, 14, 10, 4].map((mm) => mm / 1000),
        },
        pose: at(ORIGIN),
      }),
      ...painted(
        STALK,
        capsule(bananaArc(0.97), bananaArc(1.06), 0.0045),
        capsule(bananaArc(-0.98), bananaArc(-1), 0.004),
      ),
    ],
  },
  sponge: {
    color: "yellow",
    mass: 0.015,
    outline: rectangle(0.085, 0.055),
    solids: [box([0.085, 0.055, 0.03])],
    visuals: (color) => [
      ...painted(color, box([0.085, 0.055, 0.022], [0, 0, -0.004])),
      ...painted("#1f5c37", box([0.081, 0.047, 0.008], [0, 0, 0.011])),
    ],
  },
  napkin: {
    color: "white",
    mass: 0.01,
    outline: rectangle(0.09, 0.06),
    solids: [box([0.09, 0.06, 0.012])],
    visuals: (color) => [
      ...painted(color, box([0.09, 0.06, 0.007], [0, 0, -0.0025]), {
        shape: {
          type: "hull",
          points: [0.001, 0.006].flatMap((z): Vec3[] => [
            [-0.045, -0.03, z],
            [0.045, -0.03, z],
            [0.045, 0, z],
            [0.012, 0.03, z],
            [-0.045, 0.03, z],
          ]),
        },
        pose: at(ORIGIN),
      }),
      ...painted(
        "#5b7fb5",
        box([0.004, 0.06, 0.0006], [-0.034, 0, 0.0063]),
        box([0.004, 0.06, 0.0006], [-0.025, 0, 0.0063]),
      ),
    ],
  },
  egg: {
    color: "white",
    mass: 0.06,
    angularDamping: ROLLING,
    rounded: true,
    outline: rectangle(0.058, 0.042),
    solids: [capsule([-0.008, 0, 0], [0.008, 0, 0], 0.021)],
    visuals: (color) =>
      painted(
        color,
        turned(
          [
            [0, -28],
            [9, -26],
            [16, -20],
            [20, -12],
            [21.3, -3],
            [20, 7],
            [16.5, 16],
            [11.5, 24],
            [6, 28.5],
            [0, 30],
          ],
          ALONG_X,
        ),
      ),
  },
} satisfies Record<string, Kind>;
