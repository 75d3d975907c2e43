// Objects that hold others. Each has its origin under the middle of its floor.

import { at, ORIGIN, type Vec3 } from "../../sim/pose.ts";
import { box, cylinder, painted, type Solid, type Visual } from "../../sim/shapes.ts";
import { circle, rectangle } from "../outline.ts";
import type { ObjectKind } from "./kind.ts";
import { STEEL } from "./shapes.ts";

/** The thickness of every wall and floor. */
export const WALL = 0.006;
const STAVES = 12;
/** How high a pile on a surface such as a plate may be, in metres. */
export const PILE_HEIGHT = 0.25;

/**
 * A round dish whose inner wall rises from `floorRadius` to `rimRadius`. Its base is a cylinder and its wall
 * is staves with four-cornered faces, because objects rock for ever on a hull face with many corners.
 * Only the base reaches the table, which spares the solver a contact for each stave.
 */
export function dish(
  floorRadius: number,
  rimRadius: number,
  height: number,
): Pick<ObjectKind, "solids" | "visuals" | "outline" | "upright"> {
  const section: [number, number][] = [
    [floorRadius + WALL, 0],
    [rimRadius + WALL, height],
    [rimRadius, height],
    [floorRadius, WALL],
  ];
  const staves = Array.from({ length: STAVES }, (_, i): Solid => {
    const angles = [i, i + 1].map((edge) => (2 * Math.PI * edge) / STAVES);
    const points = angles.flatMap((angle) =>
      section.map(([r, z]): Vec3 => [r * Math.cos(angle), r * Math.sin(angle), Math.max(z, WALL)]),
    );
    return { shape: { type: "hull", points }, pose: at(ORIGIN) };
  });
  const profile: [number, number][] = [[0, 0], ...section, [0, WALL]];
  // One band for each face, so that the edges between them stay sharp.
  const bands = profile.slice(1).map(
    (end, i): Omit<Visual, "color"> => ({
      shape: { type: "lathe", profile: [profile[i], end] },
      pose: at(ORIGIN),
    }),
  );
  return {
    upright: true,
    outline: circle(rimRadius + WALL),
    solids: [cylinder(floorRadius + WALL, 0, WALL), ...staves],
    visuals: (color) => painted(color, ...bands),
  };
}

/** A floor, and four walls on it, around an inner space of x by y. */
export function openBox(x: number, y: number, bottom: number, top: number): Solid[] {
  const height = top - bottom - WALL;
  const middle = top - height / 2;
  return [
    box([x + 2 * WALL, y + 2 * WALL, WALL], [0, 0, bottom + WALL / 2]),
    ...[-1, 1].flatMap((side) => [
      box([WALL, y + 2 * WALL, height], [(side * (x + WALL)) / 2, 0, middle]),
      box([x, WALL, height], [0, (side * (y + WALL)) / 2, middle]),
    ]),
  ];
}

function crate(
  x: number,
  y: number,
  height: number,
): Pick<ObjectKind, "solids" | "visuals" | "outline" | "upright"> {
  const solids = openBox(x, y, 0, height);
  return {
    upright: true,
    outline: rectangle(x + 2 * WALL, y + 2 * WALL),
    solids,
    visuals: (color) => painted(color, ...solids),
  };
}

const POT = dish(0.078, 0.08, 0.065);
const BASKET = crate(0.17, 0.25, 0.06);

/** A carton's cells are this far apart, which leaves the open fingers room between two eggs. */
const PITCH = 0.078;
const CARTON_HEIGHT = 0.02;
const CARTON = [
  ...openBox(2 * PITCH, 3 * PITCH, 0, CARTON_HEIGHT),
  ...[
    [0.004, 3 * PITCH, 0],
    [2 * PITCH, 0.004, PITCH / 2],
    [2 * PITCH, 0.004, -PITCH / 2],
  ].map(([x, y, side]) => box([x, y, CARTON_HEIGHT - WALL], [0, side, (CARTON_HEIGHT + WALL) / 2])),
];
/** An egg's centre is above the carton's low walls, so its cells reach higher than they do. */
const CELL = { outline: rectangle(PITCH, PITCH), floor: WALL, top: 0.045, flare: 0 };
/** Rows count from the back and columns from the left, as the main camera sees them. */
const CELLS = [1, 2].flatMap((row) =>
  [1, 2, 3].map((column) => [
    `row ${row} column ${column}`,
    { ...CELL, centre: [(row - 1.5) * PITCH, (column - 2) * PITCH, 0] },
  ]),
);

export const CONTAINERS = {
  bowl: {
    color: "blue",
    mass: 0.3,
    ...dish(0.058, 0.08, 0.055),
    inside: { outline: circle(0.058), floor: WALL, top: 0.055, flare: 0.022 },
  },
  plate: {
    color: "white",
    mass: 0.4,
    ...dish(0.08, 0.098, 0.018),
    surface: { outline: circle(0.08), floor: WALL, top: PILE_HEIGHT, flare: 0 },
  },
  tray: {
    color: "green",
    mass: 0.45,
    ...crate(0.16, 0.23, 0.022),
    surface: { outline: rectangle(0.16, 0.23), floor: WALL, top: PILE_HEIGHT, flare: 0 },
  },
  bin: {
    color: "grey",
    mass: 0.5,
    ...crate(0.15, 0.19, 0.075),
    inside: { outline: rectangle(0.15, 0.19), floor: WALL, top: 0.075, flare: 0 },
  },
  pot: {
    ...POT,
    color: "black",
    mass: 0.6,
    outline: circle(0.1),
    inside: { outline: circle(0.078), floor: WALL, top: 0.065, flare: 0.002 },
    visuals: (color) => [
      ...POT.visuals(color),
      ...painted(STEEL, ...[-1, 1].map((side) => box([0.045, 0.02, 0.006], [0, side * 0.093, 0.056]))),
    ],
  },
  basket: {
    ...BASKET,
    color: "brown",
    mass: 0.4,
    inside: { outline: rectangle(0.17, 0.25), floor: WALL, top: 0.06, flare: 0 },
    visuals: (color) => [
      ...BASKET.visuals(color),
      // Pale slats, which show through both faces of the walls and on the floor.
      ...painted(
        "#dcb878",
        ...[-3, -2, -1, 0, 1, 2, 3].flatMap((slat) => [
          box([0.17, 0.014, 0.001], [0, 0.034 * slat, WALL]),
          ...[-1, 1].map((side) => box([0.008, 0.014, 0.056], [side * 0.088, 0.034 * slat, 0.033])),
        ]),
      ),
    ],
  },
  carton: {
    color: "grey",
    mass: 0.25,
    upright: true,
    outline: rectangle(2 * PITCH + 2 * WALL, 3 * PITCH + 2 * WALL),
    solids: CARTON,
    visuals: (color) => [...painted(color, CARTON[0]), ...painted("#d8cdb4", ...CARTON.slice(1))],
    inside: { ...CELL, outline: rectangle(2 * PITCH, 3 * PITCH) },
    parts: Object.fromEntries(CELLS),
  },
  coaster: {
    color: "black",
    mass: 0.06,
    outline: rectangle(0.085, 0.085),
    solids: [box([0.085, 0.085, WALL], [0, 0, WALL / 2])],
    visuals: (color) => [
      ...painted(color, box([0.085, 0.085, WALL], [0, 0, WALL / 2])),
      ...painted("#dcb878", cylinder(0.022, 0, WALL + 0.0003)),
    ],
  },
} satisfies Record<string, ObjectKind>;
