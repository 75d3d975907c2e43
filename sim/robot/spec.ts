// A robot as plain data: a serial arm with a parallel gripper. Its base stands at the world's origin.
import type { Pose, Vec3 } from "../pose.ts";
import type { Solid, Visual } from "../shapes.ts";

/** The base or a link, in its own frame. */
export interface ArmPart {
  /** As in the robot's URDF. */
  name?: string;
  visuals: Visual[];
  /** Without these, it collides as it is drawn. */
  solids?: Solid[];
}

/** A link and the revolute joint that turns it, as in URDF. */
export interface LinkSpec extends ArmPart {
  /** The link's frame at a joint angle of 0, in the frame of the link before it. */
  origin: Pose;
  /** A unit vector in the link's own frame. */
  axis: Vec3;
  /** The joint's limits, in radians. */
  lower: number;
  upper: number;
  /** Radians a second. */
  maxSpeed: number;
}

/** The palm or a finger, in the tool's frame, with the gripper closed. */
export interface GripperPart {
  solids: Solid[];
  visuals: Visual[];
}

/** The direction along the tool's y axis in which each finger opens. */
export const FINGER_SIDES = [1, -1] as const;

export interface Grip {
  /** Newtons with which each finger squeezes. */
  force: number;
  /** Metres a second, for each finger. */
  speed: number;
}

/** The Panda's. */
export const USUAL_GRIP: Grip = { force: 40, speed: 0.1 };

export interface GripperSpec {
  palm: GripperPart;
  /** In the order of `FINGER_SIDES`. */
  fingers: GripperPart[];
  /** Metres between the open fingers. */
  maxOpening: number;
  /** How far the fingertips reach past the tool point. */
  fingertip: number;
  /** How far below an object's top the tool point can go, with the palm still clear of it. */
  maxGraspDepth: number;
  /** The default is `USUAL_GRIP`. */
  grip?: Grip;
}

export interface RobotSpec {
  name: string;
  /** Objects are placed outside `radius`. */
  base: ArmPart & { radius: number };
  links: LinkSpec[];
  /** The tool's frame in that of the last link. Its origin is between the fingertips, and z points out of the hand. */
  tool: Pose;
  gripper: GripperSpec;
  /** Its pose in the tool's frame, and its vertical field of view in radians. */
  wristCamera: { pose: Pose; fov: number };
  /** The joint angles from which a task starts. */
  home: readonly number[];
  /** The least and greatest distance from the base at which the hand can point down, from the table to carrying height. */
  reach: readonly [number, number];
  /** The yaws that such a hand takes with room to spare, measured from its bearing as the base sees it. */
  yawRange: readonly [number, number];
}
