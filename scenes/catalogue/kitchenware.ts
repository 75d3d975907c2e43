// A mug, a spoon that stands in it, and a rack that it hangs on.

import { at, fromRotationVector, type Vec3 } from "../../sim/pose.ts";
import { box, capsule, cylinder, painted, type Solid } from "../../sim/shapes.ts";
import { circle, rectangle } from "../outline.ts";
import { dish, WALL } from "./containers.ts";
import type { ObjectKind } from "./kind.ts";
import { lathe, ROLLING_DAMPING } from "./shapes.ts";

const MUG_RADIUS = 0.036;
const MUG_HEIGHT = 0.08;
const MUG = dish(MUG_RADIUS, MUG_RADIUS, MUG_HEIGHT);
const HANDLE_BAR = { width: 0.012, thickness: 0.007 };
/** The middle line of the handle, as distance from the mug's axis and height. */
const HANDLE_PATH = [
  [0.04, 0.069],
  [0.064, 0.069],
  [0.074, 0.059],
  [0.074, 0.029],
  [0.062, 0.015],
  [0.04, 0.015],
];
const HANDLE = HANDLE_PATH.slice(1).map(([x, z], i): Solid => {
  const [fromX, fromZ] = HANDLE_PATH[i];
  const { width, thickness } = HANDLE_BAR;
  // Each bar is a little longer than its stretch, which fills the corners.
  const size: Vec3 = [Math.hypot(x - fromX, z - fromZ) + thickness / 2, width, thickness];
  const slope = fromRotationVector([0, -Math.atan2(z - fromZ, x - fromX), 0]);
  return { shape: { type: "box", size }, pose: at([(x + fromX) / 2, 0, (z + fromZ) / 2], slope) };
});

/** It lies along x, on its bowl and its handle, which is thick enough for fingers that stay clear of the table. */
const SPOON_HANDLE = box([0.102, 0.011, 0.008], [-0.019, 0, 0.004]);
const SPOON_BOWL = [
  box([0.04, 0.018, 0.009], [0.05, 0, 0.0045]),
  box([0.026, 0.032, 0.009], [0.05, 0, 0.0045]),
];

const RACK_BASE = cylinder(0.06, 0, 0.012);
const POST = cylinder(0.008, 0.012, 0.21);
/** Each peg rises by 12 degrees, so that what hangs on it stays. */
const PEGS = [0, 1, 2].map((i) => {
  const angle = (2 * Math.PI * i) / 3;
  return capsule([0, 0, 0.185], [0.094 * Math.cos(angle), 0.094 * Math.sin(angle), 0.205], 0.0045);
});

export const KITCHENWARE = {
  mug: {
    ...MUG,
    color: "red",
    mass: 0.2,
    // Contacts have no friction against turning, so on a peg it would otherwise swing for ever.
    angularDamping: ROLLING_DAMPING,
    rollingResistance: 0.1,
    outline: rectangle(0.156, 2 * (MUG_RADIUS + WALL)),
    solids: [...MUG.solids, ...HANDLE],
    visuals: (color) => [...MUG.visuals(color), ...painted(color, ...HANDLE)],
    inside: { outline: circle(MUG_RADIUS), floor: WALL, top: MUG_HEIGHT, flare: 0 },
  },
  spoon: {
    color: "grey",
    mass: 0.045,
    rounded: true,
    outline: rectangle(0.14, 0.032),
    solids: [SPOON_HANDLE, ...SPOON_BOWL],
    visuals: (color) =>
      painted(
        color,
        SPOON_HANDLE,
        ...["0 0, 11 1, 17 5, 19.5 9", "19.5 9, 17.5 9, 12 4.5, 0 3"].map((side) =>
          lathe(side, at([0.05, 0, 0])),
        ),
      ),
  },
  rack: {
    color: "brown",
    mass: null,
    rounded: true,
    outline: circle(0.1),
    solids: [RACK_BASE, POST, ...PEGS],
    visuals: (color) => [...painted(color, RACK_BASE, POST), ...painted("#dcb878", ...PEGS)],
  },
} satisfies Record<string, ObjectKind>;
