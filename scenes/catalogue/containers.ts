// Things that hold others. Each has its origin under the middle of its floor.
import { at, ORIGIN, type Vec3 } from "../../sim/pose.ts";
import { box, capsule, cylinder, painted, type Solid, type Visual } from "../../sim/shapes.ts";
import { circle, rectangle } from "../outline.ts";
import type { Kind } from "./kind.ts";

const WALL = 0.006;
const STAVES = 12;
/** How high a pile on a plate or tray may be. */
const PILE_HEIGHT = 0.25;

/**
 * A round dish whose inner wall rises from `floorRadius` to `rimRadius`. Its base is a cylinder and its wall
 * is staves with four-cornered faces, because objects rock for ever on a hull face with many corners.
 * Only the base reaches the table, which spares the solver a contact for each stave.
 */
function dish(
  floorRadius: number,
  rimRadius: number,
  height: number,
): Pick<Kind, "solids" | "visuals" | "outline"> {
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
    outline: circle(rimRadius + WALL),
    solids: [cylinder(floorRadius + WALL, 0, WALL), ...staves],
    visuals: (color) => painted(color, ...bands),
  };
}

/** A floor, and four walls on it, around an inner space of x by y. */
function openBox(x: number, y: number, bottom: number, top: number): Solid[] {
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

function crate(x: number, y: number, height: number): Pick<Kind, "solids" | "visuals" | "outline"> {
  const solids = openBox(x, y, 0, height);
  return {
    outline: rectangle(x + 2 * WALL, y + 2 * WALL),
    solids,
    visuals: (color) => painted(color, ...solids),
  };
}

const CABINET = [
  box([0.19, 0.22, 0.008], [0, 0, 0.078]),
  box([0.008, 0.22, 0.074], [-0.091, 0, 0.037]),
  ...[-1, 1].map((side) => box([0.182, 0.008, 0.074], [0.004, side * 0.106, 0.037])),
];
const DRAWER_BOX = openBox(0.16, 0.18, 0.004, 0.055);
const DRAWER_FRONT = box([0.018, 0.2, 0.068], [0.095, 0, 0.038]);
const HANDLE: Vec3 = [0.142, 0, 0.048];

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
  drawer: {
    color: "brown",
    mass: null,
    outline: rectangle(0.19, 0.22),
    solids: CABINET,
    visuals: (color) => painted(color, ...CABINET),
    inside: { outline: rectangle(0.16, 0.18), floor: 0.004 + WALL, top: 0.06, flare: 0 },
    handle: HANDLE,
    moving: {
      mass: 0.5,
      joint: { type: "slide", axis: [1, 0, 0], travel: 0.15, resistance: 2 },
      solids: [...DRAWER_BOX, DRAWER_FRONT, box([0.052, 0.018, 0.018], [0.13, 0, HANDLE[2]])],
      visuals: (color) => [
        ...painted("#dcc9a3", ...DRAWER_BOX),
        ...painted(color, DRAWER_FRONT),
        ...painted(
          "#c3c7cd",
          capsule([0.104, 0, HANDLE[2]], [0.13, 0, HANDLE[2]], 0.006),
          capsule([0.134, 0, HANDLE[2]], [0.148, 0, HANDLE[2]], 0.01),
        ),
      ],
    },
  },
} satisfies Record<string, Kind>;
