import { at } from "../pose.ts";
import { box, capsule, cylinder, painted, type Visual } from "../shapes.ts";

export const SHELL = "#eeeeec";
export const TRIM = "#33353a";
/** From joint 7 to the flange, where the last link ends. */
export const FLANGE_OFFSET = 0.107;

/** A joint's drum, with a dark cap at each end. */
const drum = (radius: number, from: number, to: number): Visual[] => [
  ...painted(SHELL, cylinder(radius, from, to)),
  ...painted(TRIM, cylinder(0.7 * radius, from - 0.004, to + 0.004)),
];

export const BASE_VISUALS: Visual[] = [
  ...painted(TRIM, cylinder(0.088, 0, 0.012), cylinder(0.06, 0.135, 0.147)),
  ...painted(SHELL, box([0.12, 0.12, 0.07], [-0.08, 0, 0.035]), {
    shape: {
      type: "lathe",
      profile: [
        [0.082, 0.012],
        [0.078, 0.05],
        [0.064, 0.09],
        [0.06, 0.135],
      ],
    },
    pose: at([0, 0, 0]),
  }),
];

/** Each link's parts, in its DH frame. */
export const LINK_VISUALS: Visual[][] = [
  painted(SHELL, cylinder(0.058, -0.186, 0)),
  [...drum(0.062, -0.085, 0.085), ...painted(SHELL, capsule([0, 0, 0], [0, -0.16, 0], 0.056))],
  [
    ...painted(TRIM, cylinder(0.058, -0.135, -0.123)),
    ...painted(
      SHELL,
      capsule([0, 0, -0.13], [0, 0, -0.05], 0.055),
      capsule([0, 0, -0.05], [0.0825, 0, 0], 0.052),
    ),
  ],
  [...drum(0.056, -0.08, 0.08), ...painted(SHELL, capsule([0, 0, 0], [-0.0825, 0.08, 0], 0.052))],
  [
    ...painted(TRIM, cylinder(0.056, -0.265, -0.253)),
    ...painted(
      SHELL,
      capsule([0, 0, -0.3], [0, 0, -0.22], 0.053),
      capsule([0, 0.015, -0.21], [0, 0.055, -0.01], 0.036),
    ),
  ],
  [...drum(0.048, -0.085, 0.04), ...painted(SHELL, capsule([0, 0, 0], [0.088, 0, 0], 0.042))],
  [...painted(SHELL, cylinder(0.045, -0.045, 0.08)), ...painted(TRIM, cylinder(0.029, 0.08, FLANGE_OFFSET))],
];
