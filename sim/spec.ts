import type { Pose, Vec3 } from "./pose.ts";
import type { RobotSpec } from "./robot/spec.ts";
import type { Finish, Solid, Visual } from "./shapes.ts";

/** Lets a body slide along, or turn about, an axis of its parent. When it is shut, their frames coincide. */
export interface JointSpec {
  type: "slide" | "hinge";
  parent: number;
  axis: Vec3;
  /** A point on the axis. */
  anchor: Vec3;
  /** Metres or radians along the axis from shut to open. */
  travel: number;
  /** The newtons or newton metres that it takes to move it. */
  resistance: number;
}

export interface BodySpec {
  name: string;
  pose: Pose;
  /** Kilograms, or null for a fixed body. */
  mass: number | null;
  friction: number;
  /** Above 0, a round body also gets rolling resistance. */
  angularDamping: number;
  /** The torque that turns it, as a share of its weight times its radius. The engine has a default. */
  rollingResistance?: number;
  solids: Solid[];
  visuals: Visual[];
  joint?: JointSpec;
}

/** The cameras that every scene has. A task can add others. */
export const CAMERA_NAMES = ["main", "wrist"] as const;
export type CameraName = (typeof CAMERA_NAMES)[number];
export const isStandardCamera = (name: string): boolean => CAMERA_NAMES.some((each) => each === name);

/** A pinhole camera that looks along its z axis, with x to the right of the image and y down. */
export interface CameraSpec {
  /** The frame that `pose` is in. A number is the index of one of the arm's links. */
  mount: "world" | "hand" | number;
  pose: Pose;
  /** Vertical field of view, in radians, as it would be with the optical axis in the middle. */
  fov: number;
  /** Of a calibrated camera: fx over fy, and the principal point's offset from the image's middle, in image heights. */
  lens?: { aspect: number; offset: readonly [number, number] };
}

export interface LightSpec {
  /** Unit vector toward the light. */
  direction: Vec3;
  direct: number;
  ambient: number;
}

export const TABLE_PATTERNS = ["wood", "checks", "stripes", "marble"] as const;
export type TablePattern = (typeof TABLE_PATTERNS)[number];

export interface TableSpec {
  pattern: TablePattern;
  x: readonly [number, number];
  y: readonly [number, number];
  friction: number;
  color: string;
  /**
   * The hash of an image from `storeTexture`, which replaces the pattern and the colour. It is stretched over the top,
   * with its first row at the least x and its first column at the least y: upright for the standard main camera.
   */
  texture?: string;
  /** It replaces the pattern. */
  finish?: Finish;
}

/** What is around the table. With it, a world is also drawn with smooth shapes, highlights and soft shadows. */
export interface Scenery {
  /** In the world's frame. Nothing collides with it, and it counts as background. */
  room: Visual[];
  /** sRGB, as `#rrggbb`. */
  sunColor: string;
}

/** A world that was imported from another simulator. It runs on MuJoCo, and its bodies' solids only describe them. */
export interface ImportedWorld {
  /** The hashes of its physics model and of what is drawn. See assets.ts. */
  model: string;
  look: string;
  /** Where the robot's base is in the other simulator's world frame. */
  origin: Vec3;
  /** The engine's state at the start. */
  state: number[];
}

/** All that it takes to simulate and to draw a world. Plain data: records hold it. */
export interface WorldSpec {
  table: TableSpec;
  bodies: BodySpec[];
  robot: RobotSpec;
  /** The arm's joint angles at the start. */
  joints: readonly number[];
  cameras: Record<CameraName, CameraSpec> & Record<string, CameraSpec>;
  /** Where the task has its own main camera: the heading, about z, that is "in front" in its image. By default it is 0, along x. */
  frontHeading?: number;
  light: LightSpec;
  scenery?: Scenery;
  imported?: ImportedWorld;
  /** Turns off Rapier's `FREE_FLIGHT`, to replay old runs and to test it. It is never stored. */
  noShortcuts?: boolean;
}

/** Proprioception: what the robot's own sensors measure. */
export interface RobotState {
  /** The arm's joint angles, from the base outward. */
  joints: number[];
  /** The tool point, between the fingertips. Its z axis points out of the hand. */
  hand: Pose;
  /** Metres between the fingers. */
  opening: number;
  /** How far each finger is from the middle, where the two can move apart from each other. */
  fingers?: readonly [number, number];
  /** The last gripper command that was not 0: -1 for open, 1 for close. */
  gripper: number;
  /** The fingers are squeezing and have stopped short of each other. */
  grasping: boolean;
}

/** Where everything is: with the spec, all that it takes to draw a frame. */
export interface WorldState {
  robot: RobotState;
  bodies: Pose[];
}

/** The index that stands for the table wherever a body's index can. */
export const TABLE = -1;
export const TABLE_THICKNESS = 0.05;
export const FLOOR_Z = -0.75;
