// Fixtures for the goals that are met by contact: a stove with a knob, a button, and a mat to push objects onto. Each faces +x.

import { aboutZ, add, at, ORIGIN, rotate, type Vec3 } from "../../sim/pose.ts";
import { box, cylinder, painted, type Solid } from "../../sim/shapes.ts";
import { circle, rectangle } from "../outline.ts";
import { PILE_HEIGHT } from "./containers.ts";
import type { ObjectKind } from "./kind.ts";
import { lathe, PAPER, STEEL } from "./shapes.ts";

const IRON = "#26262a";
const GLOW = "#ff4a14";

const HOB_HEIGHT = 0.02;
const HOB = box([0.21, 0.21, HOB_HEIGHT], [0, 0, HOB_HEIGHT / 2]);
/** Where the knob's axis meets the table. A hand that turns the knob stays clear of a pot on the burner. */
const KNOB: Vec3 = [0.155, 0, 0];
const PANEL_HEIGHT = 0.012;
const PANEL = box([0.095, 0.1, PANEL_HEIGHT], [0.1525, 0, PANEL_HEIGHT / 2]);
const KNOB_TRAVEL = Math.PI / 2;
/** The knob's grip points this far to one side when it is off, and as far to the other when it is on. */
const OFF = aboutZ(-KNOB_TRAVEL / 2);
const onKnob = (size: Vec3, position: Vec3): Solid => ({
  ...box(size),
  pose: at(add(KNOB, rotate(OFF, position)), OFF),
});
const GRIP = onKnob([0.05, 0.016, 0.044], [0, 0, 0.044]);

/** A thin slice of the dial around the knob, between two bearings. */
function sector(radius: number, from: number, to: number, height: number): Solid {
  const edge = [0, 1, 2, 3, 4, 5, 6].map((i) => rotate(aboutZ(from + ((to - from) * i) / 6), [radius, 0, 0]));
  const points = [ORIGIN, ...edge].flatMap(([x, y]) => [PANEL_HEIGHT, height].map((z): Vec3 => [x, y, z]));
  return { shape: { type: "hull", points }, pose: at(KNOB) };
}

const HOUSING = box([0.07, 0.07, 0.02], [0, 0, 0.01]);
const CAP_TOP = 0.042;
/** It collides as a square within its look, since a finger finds a steadier hold on a box's face. */
const CAP = box([0.04, 0.04, 0.006], [0, 0, CAP_TOP - 0.003]);

/** A lamp stands within the cap, which uncovers it at the depth that counts as pressed. */
const LAMP_TOP = 0.0315;

const MAT_SIDE = 0.17;
const MAT_HEIGHT = 0.001;
/** The mat's edge rises over this distance, since a pushed object would catch on a step. */
const MAT_BEVEL = 0.012;
/** The slope goes on below the table for this many of the mat's heights, since a sharp edge at the surface catches too. */
const MAT_ROOT = 3;
const MAT: Solid = {
  shape: {
    type: "hull",
    points: [-MAT_ROOT, 1].flatMap((level) => {
      const half = MAT_SIDE / 2 - level * MAT_BEVEL;
      return [-half, half].flatMap((x) => [-half, half].map((y): Vec3 => [x, y, level * MAT_HEIGHT]));
    }),
  },
  pose: at(ORIGIN),
};

export const CONTROLS = {
  mat: {
    color: "green",
    mass: null,
    outline: rectangle(MAT_SIDE, MAT_SIDE),
    solids: [MAT],
    visuals: (color) => painted(color, box([MAT_SIDE, MAT_SIDE, MAT_HEIGHT], [0, 0, MAT_HEIGHT / 2])),
  },
  stove: {
    color: "white",
    mass: null,
    control: "knob",
    outline: rectangle(0.21, 0.21),
    solids: [HOB, PANEL],
    visuals: (color) => [
      ...painted(color, HOB, PANEL),
      ...painted(IRON, cylinder(0.088, 0, HOB_HEIGHT + 0.0003), sector(0.043, -1.65, 0.05, 0.0135)),
      ...painted(
        STEEL,
        ...[30, 52, 74].map((radius) => lathe(`${radius + 3} 20, ${radius} 21, ${radius - 3} 20`)),
      ),
    ],
    surface: { outline: circle(0.088), floor: HOB_HEIGHT, top: PILE_HEIGHT, flare: 0 },
    movingParts: [
      {
        handle: add(KNOB, [0, 0, 0.054]),
        mass: 0.1,
        holds: false,
        joint: { type: "hinge", axis: [0, 0, 1], anchor: KNOB, travel: KNOB_TRAVEL, resistance: 0.05 },
        solids: [GRIP],
        visuals: () => [
          ...painted(IRON, GRIP, { ...cylinder(0.02, 0, 0.01), pose: at(add(KNOB, [0, 0, 0.017])) }),
          ...painted(PAPER, onKnob([0.022, 0.006, 0.001], [0.013, 0, 0.0662])),
          // It lies under the dial's dark cover while the stove is off, and comes out as the knob turns.
          ...painted(GLOW, sector(0.041, -KNOB_TRAVEL, 0, 0.0127)),
        ],
      },
    ],
  },
  button: {
    color: "red",
    mass: null,
    control: "button",
    rounded: true,
    outline: rectangle(0.07, 0.07),
    solids: [HOUSING],
    visuals: () => [
      ...painted(STEEL, HOUSING),
      ...painted(IRON, cylinder(0.03, 0, 0.0205), cylinder(0.017, 0, LAMP_TOP - 0.0003)),
      ...painted(PAPER, cylinder(0.014, 0, LAMP_TOP)),
    ],
    movingParts: [
      {
        handle: [0, 0, CAP_TOP],
        mass: 0.1,
        holds: false,
        // It latches: once down, it stays there.
        joint: { type: "slide", axis: [0, 0, -1], anchor: ORIGIN, travel: 0.015, resistance: 8 },
        solids: [CAP],
        visuals: (color) => [
          ...painted(color, cylinder(0.026, CAP_TOP - 0.007, CAP_TOP)),
          ...painted(PAPER, cylinder(0.024, 0.02, CAP_TOP - 0.007)),
        ],
      },
    ],
  },
} satisfies Record<string, ObjectKind>;
