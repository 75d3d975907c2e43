// The Franka Panda. DH parameters and limits are those of `franka_description`.
import { aboutZ, at, compose, fromRotationVector, multiply, UP, type Vec3 } from "../pose.ts";
import { box, painted, type Solid } from "../shapes.ts";
import { BASE_VISUALS, FLANGE_OFFSET, LINK_VISUALS, SHELL, TRIM } from "./panda-visuals.ts";
import { FINGER_SIDES, type GripperPart, type RobotSpec } from "./spec.ts";

const QUARTER = Math.PI / 2;

/** `a`, `d` and `alpha` are modified (Craig) DH parameters. */
const JOINTS = [
  { a: 0, d: 0.333, alpha: 0, lower: -2.8973, upper: 2.8973, maxSpeed: 2.175 },
  { a: 0, d: 0, alpha: -QUARTER, lower: -1.7628, upper: 1.7628, maxSpeed: 2.175 },
  { a: 0, d: 0.316, alpha: QUARTER, lower: -2.8973, upper: 2.8973, maxSpeed: 2.175 },
  { a: 0.0825, d: 0, alpha: QUARTER, lower: -3.0718, upper: -0.0698, maxSpeed: 2.175 },
  { a: -0.0825, d: 0.384, alpha: -QUARTER, lower: -2.8973, upper: 2.8973, maxSpeed: 2.61 },
  { a: 0, d: 0, alpha: QUARTER, lower: -0.0175, upper: 3.7525, maxSpeed: 2.61 },
  { a: 0.088, d: 0, alpha: QUARTER, lower: -2.8973, upper: 2.8973, maxSpeed: 2.61 },
];

/** From the flange to the tool point. */
const TOOL_OFFSET = 0.1034;
const PALM_SIZE: Vec3 = [0.06, 0.2, 0.066];
const FINGER_SIZE: Vec3 = [0.02, 0.012, 0.054];
const FINGERTIP = 0.009;

const part = (color: string, solid: Solid): GripperPart => ({
  solids: [solid],
  visuals: painted(color, solid),
});

export const PANDA: RobotSpec = {
  name: "panda",
  base: { radius: 0.14, visuals: BASE_VISUALS },
  links: JOINTS.map(({ a, d, alpha, ...limits }, i) => ({
    origin: compose(at([a, 0, 0], fromRotationVector([alpha, 0, 0])), at([0, 0, d])),
    axis: UP,
    ...limits,
    visuals: LINK_VISUALS[i],
  })),
  tool: at([0, 0, FLANGE_OFFSET + TOOL_OFFSET], aboutZ(-Math.PI / 4)),
  gripper: {
    palm: part(SHELL, box(PALM_SIZE, [0, 0, PALM_SIZE[2] / 2 - TOOL_OFFSET])),
    fingers: FINGER_SIDES.map((side) =>
      part(TRIM, box(FINGER_SIZE, [0, (side * FINGER_SIZE[1]) / 2, FINGERTIP - FINGER_SIZE[2] / 2])),
    ),
    maxOpening: 0.08,
    fingertip: FINGERTIP,
    maxGraspDepth: 0.027,
  },
  // Ahead of the palm and tilted back, so that it sees both fingertips and the table under them.
  wristCamera: {
    pose: at([0.065, 0, -0.055], multiply(fromRotationVector([0, -0.52, 0]), aboutZ(Math.PI / 2))),
    fov: 75 * (Math.PI / 180),
  },
  // The hand points down, 24 cm over the near edge of the work area, where it hides none of it.
  home: [0, -0.27, 0, -2.62, 0, 2.35, Math.PI / 4],
  reach: [0.28, 0.74],
  yawRange: [-1.8, 2.1],
};
