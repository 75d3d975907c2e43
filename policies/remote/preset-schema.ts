// A preset holds a policy server's conventions. docs/policy-servers.md describes each key.
import { z } from "zod";
import { oneOf, strictObject } from "../../scenes/task/yaml-file.ts";
import { MAX_IMAGE_SIDE } from "../../sim/camera.ts";
import { ACTION_SPACES, actionSize, MAX_CONTROL_HZ } from "../../sim/robot/action-spaces.ts";
import type { RobotSpec } from "../../sim/robot/spec.ts";
import type { WorldSpec } from "../../sim/spec.ts";

const QUANTITIES = [
  "position",
  "position.x",
  "position.y",
  "position.z",
  "orientation",
  "axis_angle",
  "axis_angle.x",
  "axis_angle.y",
  "axis_angle.z",
  "matrix",
  "gr00t_rot6d",
  "joints",
  "flange_joints",
  "fingers",
  "opening",
  "closure",
  "openness",
  "gripper",
] as const;
const EPISODE_FACTS = ["id", "seed", "step", "first"] as const;

const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);
const side = z.int().min(1).max(MAX_IMAGE_SIDE);
const key = z.string().min(1);
const vector = z.tuple([z.number(), z.number(), z.number()]).default([0, 0, 0]);

const size = z
  .preprocess(
    (value) => (typeof value === "number" ? { width: value, height: value } : value),
    strictObject({ width: side, height: side }),
  )
  .default({ width: 224, height: 224 });
/** The tasks say which there are, so a run checks the names against those. */
const camera = z.string().trim().toLowerCase();
const ofCamera = (value: unknown): unknown => (typeof value === "string" ? { camera: value } : value);

const depthSchema = z.preprocess(
  ofCamera,
  strictObject({
    camera: camera.refine(
      (name) => name !== "prompt",
      'unknown camera "prompt": the marked image has no depth of its own',
    ),
    size,
  }),
);
const imageSchema = z.preprocess(
  ofCamera,
  strictObject({
    camera,
    size,
    aspect: z.number().min(0.1).max(10).optional(),
    flip: oneOf("flip", ["none", "horizontal", "vertical", "both"]).default("none"),
  }),
);

export const actionSchema = strictObject({
  key: z.union([key, z.array(key).min(1)], "expected a key, or a list of keys").default("actions"),
  space: oneOf("action space", ACTION_SPACES),
  rotation: oneOf("rotation", ["quaternion", "axis_angle", "matrix"]).default("quaternion"),
  scale: z.preprocess(list, z.array(z.number()).min(1)).default([1]),
  clip: z.number().positive().nullish(),
  steps: z.int().min(1).nullish(),
  frame: oneOf("frame", ["base", "tool"]).optional(),
});

export const presetSchema = strictObject({
  extends: z.never().optional(),
  robot: key.nullish(),
  rate: z.int().min(1).max(MAX_CONTROL_HZ).default(20),
  images: z.record(key, imageSchema).default({}),
  depth: z.record(key, depthSchema).default({}),
  state: z.record(key, z.preprocess(list, z.array(oneOf("quantity", QUANTITIES)).min(1))).default({}),
  text: key.nullish(),
  nest: key.optional(),
  origin: vector,
  action: actionSchema,
  gripper: strictObject({ open: z.number(), closed: z.number() }).default({ open: -1, closed: 1 }),
  tool: strictObject({ offset: vector, degrees: vector }).optional(),
  episode: z.record(key, oneOf("fact", EPISODE_FACTS)).optional(),
  greeting: strictObject({ ignore: z.preprocess(list, z.array(key)) }).optional(),
  concurrency: z.int().min(1).optional(),
  imported: strictObject({ size: side.optional() }).optional(),
});

export type Preset = Omit<z.output<typeof presetSchema>, "extends">;
export type ImagePreset = z.output<typeof imageSchema>;
export type Quantity = (typeof QUANTITIES)[number];

export const actionKeys = ({ key }: Preset["action"]): string[] => [key].flat();

/** Of a pose, by the form of its rotation. */
const POSE_WIDTHS = { quaternion: 7, axis_angle: 6, matrix: 16 };

/** How many numbers one of the server's actions has, with the gripper's. */
export const actionWidth = ({ space, rotation }: Preset["action"], robot: RobotSpec): number =>
  space === "ee_pose" ? POSE_WIDTHS[rotation] + 1 : actionSize(space, robot.links.length);

/**
 * The preset as it applies in a world. With `imported`, it gives an imported world's poses and pictures as that world's
 * own simulator would. Everywhere else that key is dropped.
 */
export function presetIn({ imported, ...preset }: Preset, world: Pick<WorldSpec, "imported">): Preset {
  return imported && world.imported ? { ...preset, imported, origin: [...world.imported.origin] } : preset;
}
