// The scoop, and what it moves.
import { box, painted } from "../../sim/shapes.ts";
import { circle, rectangle } from "../outline.ts";
import type { ObjectKind } from "./kind.ts";
import { ROLLING_DAMPING, STEEL, sphere } from "./shapes.ts";

/** The pan, in the scoop's frame. The scoop stands on it, and it is open toward +x. */
export const PAN = { tip: 0.033, corners: 0.027, heel: -0.027, halfWidth: 0.028 };
/** The friction of the polished metal. */
const POLISHED = 0.05;
export const BEAN_RADIUS = 0.008;

/**
 * The floor is thin and its lip is curved, to get under a bean that lies against a round wall. It is made of boxes, as beans
 * sink into a thin hull. The sides reach its corners, so that none slips round them.
 */
const METAL = [
  ...[
    [PAN.corners, PAN.halfWidth],
    [0.0305, 0.02],
    [PAN.tip, 0.011],
  ].map(([front, side]) => box([front - PAN.heel, 2 * side, 0.001], [(front + PAN.heel) / 2, 0, 0.0005])),
  ...[-1, 1].map((side) => box([0.054, 0.002, 0.022], [0, side * 0.027, 0.012])),
  box([0.003, 0.052, 0.022], [-0.0255, 0, 0.012]),
  box([0.006, 0.014, 0.039], [-0.024, 0, 0.0425]),
];
/** Over the pan, so that the scoop stands by itself and the palm stays above a bowl's rim. */
const GRIP = box([0.04, 0.02, 0.038], [-0.007, 0, 0.081]);

export const TOOLS = {
  scoop: {
    color: "red",
    mass: 0.09,
    upright: true,
    rounded: true,
    outline: rectangle(2 * PAN.tip, 2 * PAN.halfWidth),
    solids: [...METAL.map((solid) => ({ ...solid, friction: POLISHED })), GRIP],
    visuals: (color) => [...painted(STEEL, ...METAL), ...painted(color, GRIP)],
  },
  bean: {
    color: "brown",
    mass: 0.005,
    // It collides as a ball, but a real bean is flat, and stays put for the lip to get under it.
    rollingResistance: 0.4,
    angularDamping: ROLLING_DAMPING,
    rounded: true,
    outline: circle(BEAN_RADIUS),
    solids: [sphere(BEAN_RADIUS)],
    visuals: (color) => painted(color, sphere(BEAN_RADIUS)),
  },
} satisfies Record<string, ObjectKind>;
