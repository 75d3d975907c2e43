// Containers that are fixed to the table, and open on a joint. Each faces +x.
import type { Vec3 } from "../../sim/pose.ts";
import { box, capsule, painted } from "../../sim/shapes.ts";
import { rectangle } from "../outline.ts";
import { openBox, WALL } from "./containers.ts";
import type { ObjectKind } from "./kind.ts";
import { STEEL, sphere } from "./shapes.ts";

const BARE_WOOD = "#dcc9a3";

const CABINET = [
  box([0.19, 0.22, 0.008], [0, 0, 0.078]),
  box([0.008, 0.22, 0.074], [-0.091, 0, 0.037]),
  ...[-1, 1].map((side) => box([0.182, 0.008, 0.074], [0.004, side * 0.106, 0.037])),
];
const DRAWER_BOX = openBox(0.16, 0.18, 0.004, 0.055);
const DRAWER_FRONT = box([0.018, 0.2, 0.068], [0.095, 0, 0.038]);
const HANDLE: Vec3 = [0.142, 0, 0.048];

const CHEST = openBox(0.14, 0.19, 0, 0.06);
const LID = box([0.152, 0.202, 0.006], [0, 0, 0.0635]);
/** A ball, so that it turns between the fingers as the lid swings. It stands clear of the lid at every angle. */
const KNOB: Vec3 = [0.112, 0, 0.0635];
const KNOB_PARTS = [capsule([0.076, 0, KNOB[2]], KNOB, 0.003), sphere(0.011, KNOB)];

export const FURNITURE = {
  drawer: {
    color: "brown",
    mass: null,
    outline: rectangle(0.19, 0.22),
    solids: CABINET,
    visuals: (color) => painted(color, ...CABINET),
    inside: { outline: rectangle(0.16, 0.18), floor: 0.004 + WALL, top: 0.06, flare: 0 },
    movingParts: [
      {
        handle: HANDLE,
        mass: 0.5,
        holds: true,
        joint: { type: "slide", axis: [1, 0, 0], anchor: [0, 0, 0], travel: 0.15, resistance: 2 },
        solids: [...DRAWER_BOX, DRAWER_FRONT, box([0.052, 0.018, 0.018], [0.13, 0, HANDLE[2]])],
        visuals: (color) => [
          ...painted(BARE_WOOD, ...DRAWER_BOX),
          ...painted(color, DRAWER_FRONT),
          ...painted(
            STEEL,
            capsule([0.104, 0, HANDLE[2]], [0.13, 0, HANDLE[2]], 0.006),
            capsule([0.134, 0, HANDLE[2]], [0.148, 0, HANDLE[2]], 0.01),
          ),
        ],
      },
    ],
  },
  box: {
    color: "blue",
    mass: null,
    outline: rectangle(0.152, 0.202),
    solids: CHEST,
    visuals: (color) => [
      ...painted(color, ...CHEST),
      ...painted(BARE_WOOD, box([0.14, 0.19, 0.001], [0, 0, WALL])),
    ],
    inside: { outline: rectangle(0.14, 0.19), floor: WALL, top: 0.06, flare: 0 },
    movingParts: [
      {
        handle: KNOB,
        mass: 0.1,
        holds: false,
        // The hinge is stiffer than the lid is heavy, so the lid stays where it is left.
        joint: {
          type: "hinge",
          axis: [0, -1, 0],
          anchor: [-0.076, 0, 0.0635],
          travel: 1.8,
          resistance: 0.15,
        },
        solids: [LID, ...KNOB_PARTS],
        visuals: (color) => [
          ...painted(color, LID),
          ...painted(
            STEEL,
            ...KNOB_PARTS,
            ...[-0.06, 0.06].map((y) => box([0.03, 0.02, 0.008], [-0.062, y, 0.0635])),
          ),
        ],
      },
    ],
  },
} satisfies Record<string, ObjectKind>;
