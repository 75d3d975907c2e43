// The Franka Panda's measures. DH parameters and limits are those of `franka_description`.
import { aboutZ, at, multiply, type Quat, type Vec3 } from "../pose.ts";
import type { Solid } from "../shapes.ts";

export interface ArmJoint {
  /** Modified (Craig) DH parameters. */
  a: number;
  d: number;
  alpha: number;
  least: number;
  most: number;
  /** Radians a second. */
  speed: number;
}

const QUARTER = Math.PI / 2;

export const ARM: readonly ArmJoint[] = [
  { a: 0, d: 0.333, alpha: 0, least: -2.8973, most: 2.8973, speed: 2.175 },
  { a: 0, d: 0, alpha: -QUARTER, least: -1.7628, most: 1.7628, speed: 2.175 },
  { a: 0, d: 0.316, alpha: QUARTER, least: -2.8973, most: 2.8973, speed: 2.175 },
  { a: 0.0825, d: 0, alpha: QUARTER, least: -3.0718, most: -0.0698, speed: 2.175 },
  { a: -0.0825, d: 0.384, alpha: -QUARTER, least: -2.8973, most: 2.8973, speed: 2.61 },
  { a: 0, d: 0, alpha: QUARTER, least: -0.0175, most: 3.7525, speed: 2.61 },
  { a: 0.088, d: 0, alpha: QUARTER, least: -2.8973, most: 2.8973, speed: 2.61 },
];

export const FLANGE_OFFSET = 0.107;
const TOOL_OFFSET = 0.1034;
/** The tool point in the frame of joint 7. */
export const TOOL = at([0, 0, FLANGE_OFFSET + TOOL_OFFSET], aboutZ(-Math.PI / 4));

export const MAX_OPENING = 0.08;
const PALM_SIZE: Vec3 = [0.06, 0.2, 0.066];
const FINGER_SIZE: Vec3 = [0.02, 0.012, 0.054];
/** How far the fingertips reach past the tool point. */
export const FINGERTIP = 0.009;
/** The fingers slide along the tool's y axis, one to each side. */
export const FINGER_SIDES = [1, -1] as const;

export const PALM: Solid = {
  shape: { type: "box", size: PALM_SIZE },
  pose: at([0, 0, PALM_SIZE[2] / 2 - TOOL_OFFSET]),
};

/** A finger in the tool's frame, with its pad `travel` from the tool point. */
export const finger = (side: number, travel: number): Solid => ({
  shape: { type: "box", size: FINGER_SIZE },
  pose: at([0, side * (travel + FINGER_SIZE[1] / 2), FINGERTIP - FINGER_SIZE[2] / 2]),
});

/** The hand's orientation when it points straight down. At yaw 0 the fingers close along the world's y. */
export const pointingDown = (yaw: number): Quat => multiply(aboutZ(yaw), [1, 0, 0, 0]);
