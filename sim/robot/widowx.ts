// The WidowX 250 with six joints. Offsets, limits, speeds and the tool point are those of Interbotix's `wx250s`
// description, and joint angles mean what they do there. The shapes are boxes and cylinders of about its parts' sizes.
import { AXES, aboutZ, at, DEGREE, fromRotationVector, multiply, type Vec3 } from "../pose.ts";
import { box, cylinder, painted, type Solid, type Visual } from "../shapes.ts";
import { FINGER_SIDES, type LinkSpec, type RobotSpec } from "./spec.ts";

const [X, Y, Z] = AXES;
const [BLACK, SERVO, METAL] = ["#26272b", "#3d3f45", "#9a9da3"];

/** The box between two opposite corners. */
const between = (low: Vec3, high: Vec3): Solid =>
  box(
    [high[0] - low[0], high[1] - low[1], high[2] - low[2]],
    [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, (low[2] + high[2]) / 2],
  );

const link = (
  name: string,
  offset: Vec3,
  axis: Vec3,
  [lower, upper]: [number, number],
  ...visuals: Visual[][]
): LinkSpec => ({
  name,
  origin: at(offset),
  axis,
  lower: lower * DEGREE,
  upper: upper * DEGREE,
  maxSpeed: Math.PI,
  visuals: visuals.flat(),
});

/** From the last joint to the tool point, which is the description's `ee_gripper_link`. */
const TOOL_OFFSET = 0.093575;
const FINGERTIP = 0.0154;
/** The front of the rail that the fingers slide on, along the tool's z axis. */
const RAIL = -0.0226;

const PALM = [
  between([-0.014, -0.052, -0.0506], [0.035, 0.052, RAIL]),
  between([-0.02, -0.02, -TOOL_OFFSET], [0.035, 0.02, -0.0506]),
];

export const WIDOWX: RobotSpec = {
  name: "widowx",
  base: {
    radius: 0.11,
    visuals: [
      ...painted(BLACK, between([-0.17, -0.075, 0], [0.07, 0.075, 0.01]), cylinder(0.055, 0.01, 0.064)),
      ...painted(SERVO, between([-0.16, -0.045, 0.01], [-0.05, 0.045, 0.05])),
      ...painted(METAL, cylinder(0.05, 0.064, 0.069)),
    ],
  },
  links: [
    link(
      "shoulder_link",
      [0, 0, 0.072],
      Z,
      [-180, 180],
      painted(BLACK, cylinder(0.051, -0.003, 0.004)),
      painted(SERVO, between([-0.015, -0.048, 0.004], [0.015, 0.048, 0.049])),
    ),
    link(
      "upper_arm_link",
      [0, 0, 0.03865],
      Y,
      [-108, 114],
      painted(
        BLACK,
        between([-0.014, -0.054, -0.014], [0.014, 0.054, 0.04]),
        between([-0.01, -0.02, 0.04], [0.01, 0.02, 0.24]),
      ),
      painted(SERVO, between([-0.014, -0.04, 0.234], [0.061, 0.04, 0.266])),
    ),
    link(
      "upper_forearm_link",
      [0.04975, 0, 0.25],
      Y,
      [-123, 92],
      painted(
        BLACK,
        between([-0.014, -0.045, -0.014], [0.035, 0.045, 0.014]),
        between([0.035, -0.01, -0.01], [0.14, 0.01, 0.01]),
      ),
      painted(SERVO, between([0.135, -0.021, -0.021], [0.175, 0.021, 0.021])),
    ),
    link(
      "lower_forearm_link",
      [0.175, 0, 0],
      X,
      [-180, 180],
      painted(METAL, between([0, -0.015, -0.015], [0.008, 0.015, 0.015])),
      painted(SERVO, between([0.008, -0.019, -0.02], [0.086, 0.019, 0.02])),
    ),
    link(
      "wrist_link",
      [0.075, 0, 0],
      Y,
      [-100, 123],
      painted(BLACK, between([-0.003, -0.022, -0.013], [0.028, 0.022, 0.013])),
      painted(SERVO, between([0.028, -0.016, -0.013], [0.064, 0.016, 0.035])),
    ),
    link("gripper_link", [0.065, 0, 0], X, [-180, 180]),
  ],
  // The link's x axis points out of the hand.
  tool: at([TOOL_OFFSET, 0, 0], [Math.SQRT1_2, 0, Math.SQRT1_2, 0]),
  gripper: {
    palm: { solids: PALM, visuals: [...painted(BLACK, PALM[0]), ...painted(SERVO, PALM[1])] },
    fingers: FINGER_SIDES.map((side) => {
      const finger = box([0.022, 0.01, FINGERTIP - RAIL], [0, side * 0.005, (FINGERTIP + RAIL) / 2]);
      return { solids: [finger], visuals: painted(SERVO, finger) };
    }),
    // The published span of the fingers' carriages. These fingers are set so that they meet when it is shut.
    maxOpening: 0.074,
    fingertip: FINGERTIP,
    maxGraspDepth: 0.016,
    // The force is not published. This one holds the rated 250 g several times over.
    grip: { force: 20, speed: 0.1 },
  },
  wristCamera: {
    pose: at([0.085, 0, -0.045], multiply(fromRotationVector([0, -0.7, 0]), aboutZ(Math.PI / 2))),
    fov: 75 * DEGREE,
  },
  // The hand points down, over the near edge of the work area.
  home: [0, -0.45, 0.4, 0, Math.PI / 2 + 0.05, 0],
  reach: [0.17, 0.43],
  yawRange: [-2.1, 2.1],
};
