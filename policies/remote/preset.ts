// A preset holds a policy server's conventions. docs/policy-servers.md describes each key.
import { existsSync } from "node:fs";
import { z } from "zod";
import { oneOf, strictObject, YamlFile } from "../../scenes/task/yaml-file.ts";
import { MAX_IMAGE_SIDE } from "../../sim/camera.ts";
import { InputError, suggest } from "../../sim/errors.ts";
import { packageFile } from "../../sim/package-file.ts";
import { PHYSICS_HZ } from "../../sim/physics/settings.ts";
import { ACTION_SIZES, ACTION_SPACES } from "../../sim/robot/action-spaces.ts";
import { CAMERA_NAMES } from "../../sim/spec.ts";
import type { ProtocolName } from "./address.ts";

const PURPOSES = {
  libero: "checkpoints trained on LIBERO: mirrored pictures, and hand motions from -1 to 1",
  droid: "checkpoints trained on DROID that give joint speeds",
  tableloop: "the simulator's own pictures, metres and radians, with the marked image",
};
const PRESETS = Object.keys(PURPOSES);
const QUANTITIES = [
  "position",
  "orientation",
  "axis_angle",
  "joints",
  "fingers",
  "opening",
  "closure",
  "gripper",
] as const;
const MOST_IMAGES = 16;

const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);
const side = z.int().min(1).max(MAX_IMAGE_SIDE);
const key = z.string().min(1);

const size = z
  .preprocess(
    (value) => (typeof value === "number" ? { width: value, height: value } : value),
    strictObject({ width: side, height: side }),
  )
  .default({ width: 224, height: 224 });
const ofCamera = (value: unknown): unknown => (typeof value === "string" ? { camera: value } : value);

const depthSchema = z.preprocess(ofCamera, strictObject({ camera: oneOf("camera", CAMERA_NAMES), size }));
const imageSchema = z.preprocess(
  ofCamera,
  strictObject({
    camera: oneOf("camera", [...CAMERA_NAMES, "prompt"]),
    size,
    aspect: z.number().min(0.1).max(10).optional(),
    flip: oneOf("flip", ["none", "horizontal", "vertical", "both"]).default("none"),
  }),
);

const actionSchema = strictObject({
  key: key.default("actions"),
  space: oneOf("action space", ACTION_SPACES),
  rotation: oneOf("rotation", ["quaternion", "axis_angle"]).default("quaternion"),
  scale: z.preprocess(list, z.array(z.number()).min(1)).default([1]),
  clip: z.number().positive().nullish(),
  steps: z.int().min(1).nullish(),
});

const presetSchema = strictObject({
  extends: z.never().optional(),
  rate: z.int().min(1).max(PHYSICS_HZ).default(20),
  images: z.record(key, imageSchema).default({}),
  depth: z.record(key, depthSchema).default({}),
  state: z.record(key, z.preprocess(list, z.array(oneOf("quantity", QUANTITIES)).min(1))).default({}),
  text: key.nullish(),
  origin: z.tuple([z.number(), z.number(), z.number()]).default([0, 0, 0]),
  action: actionSchema,
  gripper: strictObject({ open: z.number(), closed: z.number() }).default({ open: -1, closed: 1 }),
});

export type Preset = Omit<z.output<typeof presetSchema>, "extends">;
export type ImagePreset = z.output<typeof imageSchema>;
export type Quantity = (typeof QUANTITIES)[number];

/** How many numbers one of the server's actions has, with the gripper's. */
export const actionWidth = ({ space, rotation }: Preset["action"]): number =>
  ACTION_SIZES[space] - Number(space === "ee_pose" && rotation === "axis_angle");

export const isPresetFile = (typed: string): boolean => /\.(ya?ml|json)$/i.test(typed);

const fields = z.record(z.string(), z.unknown());
const outline = z.looseObject({
  extends: oneOf("preset", PRESETS).optional(),
  images: fields.optional(),
  depth: fields.optional(),
  state: fields.optional(),
  action: fields.optional(),
  gripper: fields.optional(),
});

const open = (path: string): YamlFile => new YamlFile(path, ["images", "depth", "state"]);

/** A protocol can have its own version of a built-in preset, with other keys. */
function builtIn(name: string, protocol: ProtocolName): YamlFile {
  const own = packageFile(`policies/remote/presets/${name}.${protocol}.yaml`);
  return open(existsSync(own) ? own : packageFile(`policies/remote/presets/${name}.yaml`));
}

const FIXED_KEYS: Record<string, object | undefined> = {
  action: actionSchema.shape,
  gripper: presetSchema.shape.gripper.unwrap().shape,
};

/** A file's keys over those of the preset that it extends, one level deep. Null takes an entry out. */
function merged(file: YamlFile, protocol: ProtocolName): Record<string, unknown> {
  const { extends: name, ...own } = file.parse(outline, file.data);
  // A protocol's own version extends the plain one, which is openpi's.
  const base = name ? merged(builtIn(name, protocol), "openpi") : {};
  const whole = { ...base, ...own };
  for (const group of ["images", "depth", "state", "action", "gripper"] as const) {
    const entries = Object.entries({ ...Object(base[group]), ...own[group] }).filter(
      // An unknown key stays, for the schema to refuse.
      ([name, value]) => value !== null || (FIXED_KEYS[group] && !Object.hasOwn(FIXED_KEYS[group], name)),
    );
    if (whole[group]) whole[group] = Object.fromEntries(entries);
  }
  return whole;
}

/** None is guessed, since a wrong one gives a rate that looks like the policy's own. */
function noPreset(): InputError {
  const choices = { ...PURPOSES, "FILE.yaml": `your own. Start from ${packageFile("examples/preset.yaml")}` };
  const width = Math.max(...Object.keys(choices).map((name) => name.length));
  return new InputError(
    [
      "a policy server needs --preset, which says what it is sent and how its answer is read. Choose one:",
      ...Object.entries(choices).map(([name, purpose]) => `  ${name.padEnd(width)}  ${purpose}`),
    ].join("\n"),
  );
}

export function readPreset(typed: string | undefined, protocol: ProtocolName): Preset {
  if (typed === undefined) throw noPreset();
  const name = PRESETS.find((each) => each === typed.toLowerCase());
  if (!name && !isPresetFile(typed))
    throw new InputError(`unknown preset "${typed}". ${suggest(typed, PRESETS)} A file must end in .yaml`);
  const file = name ? builtIn(name, protocol) : open(typed);
  const preset = file.parse(presetSchema, merged(file, name ? "openpi" : protocol));
  const { images, depth, state, text, action, gripper } = preset;
  const motion = actionWidth(action) - 1;
  if (![1, motion].includes(action.scale.length))
    file.fail(
      ["action", "scale"],
      `expected one number, or ${motion} for ${action.space}, found ${action.scale.length}`,
    );
  if (gripper.open === gripper.closed) file.fail(["gripper"], "open and closed must differ");
  for (const group of ["images", "depth"] as const)
    if (Object.keys(preset[group]).length > MOST_IMAGES)
      file.fail([group], `expected at most ${MOST_IMAGES}`);
  const keys = [
    ...(protocol === "openpi" ? Object.keys(images) : ["images"]),
    ...[depth, state].flatMap(Object.keys),
    text,
  ];
  const twice = keys.find((each, i) => keys.indexOf(each) < i);
  if (twice) {
    const group = (["state", "depth"] as const).find((each) => Object.hasOwn(preset[each], twice));
    file.fail(group ? [group, twice] : ["text"], `the key "${twice}" is taken`);
  }
  return preset;
}

export const showsMarks = ({ images }: Preset): boolean =>
  Object.values(images).some(({ camera }) => camera === "prompt");
