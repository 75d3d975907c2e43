// A dataset's features, as `meta/info.json` lists them.
import type { Preset, Quantity } from "../../../policies/remote/preset-schema.ts";
import type { ImageSize } from "../../../sim/camera.ts";
import type { RobotSpec } from "../../../sim/robot/spec.ts";
import type { ColumnType } from "../datasets/parquet.ts";
import { STATE } from "./preset.ts";

export interface LerobotLayout {
  robot: RobotSpec;
  preset: Preset;
  /** Images are PNG files inside the Parquet files, and not videos. */
  lossless: boolean;
  mostSubgoals: number;
  /** Which sentence is a frame's `task`. */
  text: "instruction" | "subgoal";
}

export interface Feature {
  dtype: Extract<ColumnType, string> | "video";
  shape: number[];
  names: string[] | null;
  info?: object;
}

/**
 * Training reads frames at random, so every second one is a keyframe, as in LeRobot's own videos. At this quantizer,
 * most of the error that is left comes from yuv420p, which keeps one colour for four pixels.
 */
export const VIDEO_QUALITY = { quantizer: 16, keyframeInterval: 2 };

/** Row by row. */
const entries = (stem: string, rows: number, columns: number): string[] =>
  Array.from(
    { length: rows * columns },
    (_, i) => `${stem}_${Math.floor(i / columns) + 1}${(i % columns) + 1}`,
  );

const namesOf = (robot: RobotSpec): Record<Quantity, string[]> => ({
  position: ["x", "y", "z"],
  orientation: ["qx", "qy", "qz", "qw"],
  axis_angle: ["rx", "ry", "rz"],
  joints: robot.links.map((_, i) => `joint_${i + 1}`),
  "position.x": ["x"],
  "position.y": ["y"],
  "position.z": ["z"],
  "axis_angle.x": ["rx"],
  "axis_angle.y": ["ry"],
  "axis_angle.z": ["rz"],
  matrix: entries("pose", 4, 4),
  gr00t_rot6d: entries("rotation", 2, 3),
  flange_joints: robot.links.map((_, i) => `flange_joint_${i + 1}`),
  openness: ["openness"],
  fingers: ["finger_1", "finger_2"],
  opening: ["opening"],
  closure: ["closure"],
  gripper: ["gripper"],
});

function actionNames({ space, rotation }: Preset["action"], robot: RobotSpec): string[] {
  const { position, orientation, axis_angle, matrix, joints } = namesOf(robot);
  const motion = {
    ee_delta: ["dx", "dy", "dz", ...axis_angle],
    ee_pose: { quaternion: [...position, ...orientation], axis_angle: [...position, ...axis_angle], matrix }[
      rotation
    ],
    joint_position: joints,
    joint_velocity: joints,
  };
  return [...motion[space], "gripper"];
}

const scalar = (dtype: Feature["dtype"]): Feature => ({ dtype, shape: [1], names: null });
const vector = (dtype: Feature["dtype"], names: string[]): Feature => ({
  dtype,
  shape: [names.length],
  names,
});

function picture({ width, height }: ImageSize, { lossless, preset }: LerobotLayout): Feature {
  const feature = { shape: [height, width, 3], names: ["height", "width", "channels"] };
  if (lossless) return { dtype: "image", ...feature };
  const info = {
    "video.height": height,
    "video.width": width,
    "video.codec": "h264",
    "video.pix_fmt": "yuv420p",
    "video.fps": preset.rate,
    "video.channels": 3,
    // LeRobot's tools encode with these two, if they have to encode again.
    "video.g": VIDEO_QUALITY.keyframeInterval,
    "video.crf": VIDEO_QUALITY.quantizer,
    has_audio: false,
    is_depth_map: false,
  };
  return { dtype: "video", ...feature, info };
}

export function featuresOf(layout: LerobotLayout): Record<string, Feature> {
  const { robot, preset, mostSubgoals } = layout;
  const state = preset.state[STATE]?.flatMap((quantity) => namesOf(robot)[quantity]);
  return {
    ...Object.fromEntries(
      Object.entries(preset.images).map(([key, { size }]) => [key, picture(size, layout)]),
    ),
    ...(state && { [STATE]: vector("float32", state) }),
    action: vector("float32", actionNames(preset.action, robot)),
    subgoal: scalar("string"),
    // LeRobot would read a vector of one as a scalar.
    subgoal_states: vector(
      "int64",
      Array.from({ length: Math.max(2, mostSubgoals) }, (_, i) => `subgoal_${i}`),
    ),
    timestamp: scalar("float32"),
    ...Object.fromEntries(
      ["frame_index", "episode_index", "index", "task_index"].map((name) => [name, scalar("int64")]),
    ),
  };
}
