// Reads a preset: a built-in one, or a user's file that may extend one.
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { z } from "zod";
import { Mistakes } from "../../scenes/task/mistakes.ts";
import { oneOf, YamlFile } from "../../scenes/task/yaml-file.ts";
import { InputError, suggest } from "../../sim/errors.ts";
import { packageFile } from "../../sim/package-file.ts";
import { PANDA } from "../../sim/robot/panda.ts";
import type { ProtocolName } from "./address.ts";
import { actionSchema, actionWidth, type Preset, presetSchema } from "./preset-schema.ts";

export type { Preset };

const PURPOSES = {
  libero: "checkpoints trained on LIBERO: mirrored pictures, and hand motions from -1 to 1",
  droid: "checkpoints trained on DROID that give joint speeds",
  "droid-jointpos": "checkpoints trained on DROID that give joint angles, such as pi05_droid_jointpos",
  ladder: "the Franka of LADDER: absolute poses as matrices. ladder:// assumes it",
  lerobot: "the observations of `tableloop.make` in Python, and of `export lerobot`",
  tableloop: "the simulator's own pictures, metres and radians, with the marked image",
};
const PRESETS = Object.keys(PURPOSES);
const MOST_IMAGES = 16;
/** Their keys are the server's own. */
const SENT_GROUPS = ["images", "depth", "state", "episode"] as const;

export const isBuiltInPreset = (typed: string): boolean => PRESETS.includes(typed.toLowerCase());
const isPresetFile = (typed: string): boolean => /\.(ya?ml|json)$/i.test(typed);

/** A preset can be given in place, as JSON. */
const isInlinePreset = (typed: string): boolean => typed.trimStart().startsWith("{");

/** For a policy in Python. Any other server has to name its preset. */
export const DEFAULT_PRESET = "lerobot";

/** LADDER's protocol fixes its layout, so no preset has to be named for it. */
export const ownPreset = (protocol: ProtocolName): string | undefined =>
  protocol === "ladder" ? "ladder" : undefined;

/** As a run's settings give it. */
export const presetName = (typed: string): string =>
  isInlinePreset(typed) ? "inline" : isPresetFile(typed) ? basename(typed) : typed.toLowerCase();

const fields = z.record(z.string(), z.unknown());
const outline = z.looseObject({
  extends: oneOf("preset", PRESETS).optional(),
  images: fields.optional(),
  depth: fields.optional(),
  state: fields.optional(),
  episode: fields.optional(),
  action: fields.optional(),
  gripper: fields.optional(),
});

export const openPreset = (typed: string): YamlFile =>
  new YamlFile(isInlinePreset(typed) ? { name: "--preset", text: typed } : typed, SENT_GROUPS);

/** A protocol can have its own version of a built-in preset, with other keys. */
function builtIn(name: string, protocol: ProtocolName): YamlFile {
  const own = packageFile(`policies/remote/presets/${name}.${protocol}.yaml`);
  return openPreset(existsSync(own) ? own : packageFile(`policies/remote/presets/${name}.yaml`));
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
  for (const group of [...SENT_GROUPS, "action", "gripper"] as const) {
    const entries: Record<string, unknown> = { ...Object(base[group]), ...own[group] };
    const known = Object.keys(FIXED_KEYS[group] ?? Object(base[group]));
    for (const key of Object.keys(entries).filter((each) => entries[each] === null)) {
      // A mistyped key must not vanish. The schema refuses those of a group with fixed keys.
      if (known.includes(key)) delete entries[key];
      else if (!FIXED_KEYS[group])
        file.fail(
          [group, key],
          `it has no value${known.length > 0 ? `, and takes nothing out. ${suggest(key, known)}` : ""}`,
        );
    }
    if (whole[group]) whole[group] = entries;
  }
  return whole;
}

/** None is guessed, since a wrong one gives a rate that looks like the policy's own. */
function noPreset(): InputError {
  const choices = { ...PURPOSES, "FILE.yaml": `your own. Start from ${packageFile("examples/preset.yaml")}` };
  const width = Math.max(...Object.keys(choices).map((name) => name.length));
  return new Mistakes([
    "a policy server needs --preset, which says what it is sent and how its answer is read. Choose one:",
    ...Object.entries(choices).map(([name, purpose]) => `  ${name.padEnd(width)}  ${purpose}`),
  ]);
}

/** The keys that a protocol's request has besides those of the preset's `depth`, `state`, `episode` and `text`. */
const TAKEN_KEYS: Record<ProtocolName, (preset: Preset) => string[]> = {
  openpi: ({ images }) => Object.keys(images),
  "vla-eval": () => ["images"],
  gr00t: () => [],
  ladder: () => ["images", "robot", "env", "first", "step"],
};

/** Refuses what the protocol has no place for. */
function checkProtocol(file: YamlFile, preset: Preset, protocol: ProtocolName): void {
  if (preset.nest && protocol !== "openpi")
    file.fail(
      ["nest"],
      `${protocol}'s protocol has no nested keys${protocol === "vla-eval" ? "" : " but its own"}`,
    );
  for (const group of ["depth", "episode"] as const)
    if (protocol === "gr00t" && Object.keys(preset[group] ?? {}).length > 0)
      file.fail([group], "GR00T's observation has only video, state and language");
  const { space, rotation, key } = preset.action;
  if (protocol === "ladder" && !(space === "ee_pose" && rotation === "matrix" && key === "actions"))
    file.fail(
      ["action"],
      "a LADDER server gives poses as matrices. Leave out --preset, or start yours with extends: ladder",
    );
}

export function readPreset(given: string | undefined, protocol: ProtocolName): Preset {
  const typed = given ?? ownPreset(protocol);
  if (typed === undefined) throw noPreset();
  const name = PRESETS.find((each) => each === typed.toLowerCase());
  if (!name && !isInlinePreset(typed) && !isPresetFile(typed))
    throw new InputError(`unknown preset "${typed}". ${suggest(typed, PRESETS)} A file must end in .yaml`);
  const file = name ? builtIn(name, protocol) : openPreset(typed);
  const preset = file.parse(presetSchema, merged(file, name ? "openpi" : protocol));
  checkProtocol(file, preset, protocol);
  const { depth, state, episode = {}, text, action, gripper } = preset;
  // A scale for joints is checked once the robot is known.
  const motion = actionWidth(action, PANDA) - 1;
  if (action.space.startsWith("ee_") && ![1, motion].includes(action.scale.length))
    file.fail(
      ["action", "scale"],
      `expected one number, or ${motion} for ${action.space}, found ${action.scale.length}`,
    );
  if (action.frame === "tool" && action.space !== "ee_delta")
    file.fail(["action", "frame"], `only ee_delta can be given in the tool's frame, not ${action.space}`);
  if (gripper.open === gripper.closed) file.fail(["gripper"], "open and closed must differ");
  for (const group of ["images", "depth"] as const)
    if (Object.keys(preset[group]).length > MOST_IMAGES)
      file.fail([group], `expected at most ${MOST_IMAGES}`);
  const keys = [...TAKEN_KEYS[protocol](preset), ...[depth, state, episode].flatMap(Object.keys), text];
  const twice = keys.find((each, i) => keys.indexOf(each) < i);
  if (twice) {
    const group = (["episode", "state", "depth"] as const).find((each) =>
      Object.hasOwn(preset[each] ?? {}, twice),
    );
    file.fail(group ? [group, twice] : ["text"], `the key "${twice}" is taken`);
  }
  const { nest } = preset;
  const parent = nest && keys.find((each) => keys.some((other) => other?.startsWith(each + nest)));
  if (parent) file.fail(["nest"], `"${parent}" cannot hold both a value and other keys`);
  return preset;
}

export const showsMarks = ({ images }: Preset): boolean =>
  Object.values(images).some(({ camera }) => camera === "prompt");
