// The preset that evaluates a LeRobot policy. A wrong one gives a rate that looks like the policy's own, so whatever
// the checkpoint and its dataset can tell is checked.

import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../sim/errors.ts";
import { PANDA } from "../../sim/robot/panda.ts";
import type { RobotSpec } from "../../sim/robot/spec.ts";
import { CAMERA_NAMES } from "../../sim/spec.ts";
import { isBuiltInPreset, readPreset } from "../remote/preset.ts";
import { whyNotFor } from "../remote/preset-robot.ts";
import { actionWidth, type Preset } from "../remote/preset-schema.ts";
import { stateWidth } from "../remote/quantities.ts";
import type { Shapes, Training } from "./training.ts";

const IMAGES = "observation.images.";
const STATE = "observation.state";
const COPY_THE_PRESET =
  "If `export lerobot` wrote the dataset, copy its folder meta/tableloop into the checkpoint's";

const mapEntries = <Value, Mapped>(
  entries: Record<string, Value>,
  map: (key: string, value: Value) => [string, Mapped],
): Record<string, Mapped> => Object.fromEntries(Object.entries(entries).map((entry) => map(...entry)));

/** LeRobot's names for the keys of the presets `lerobot` and `libero`. Its LIBERO datasets name the wrist in two ways. */
function withFeatureNames(preset: Preset, { inputs }: Training): Preset {
  const names: Record<string, string> = {
    agent_pos: STATE,
    "observation/state": STATE,
    "observation/image": `${IMAGES}image`,
    "observation/wrist_image": IMAGES + (`${IMAGES}wrist_image` in inputs ? "wrist_image" : "image2"),
  };
  const renamed = <Value>(entries: Record<string, Value>): Record<string, Value> =>
    mapEntries(entries, (key, value) => [names[key] ?? key.replace(/^pixels\./, IMAGES), value]);
  const { nest: _, ...flat } = preset;
  return {
    ...flat,
    images: renamed(preset.images),
    state: renamed(preset.state),
    text: "task",
    // The policy keeps its own queue, and gives one action at a time.
    action: { ...preset.action, key: "actions", steps: null },
  };
}

function withTrainedSizes(preset: Preset, { inputs }: Training): Preset {
  const images = mapEntries(preset.images, (key, image) => {
    const [height, width] = inputs[key] ?? [];
    return [key, width ? { ...image, size: { width, height } } : image];
  });
  return { ...preset, images };
}

/** A policy may read only some of its dataset's images. One that reads none keeps them, for LeRobot's videos. */
function withoutUnread(preset: Preset, { inputs, isFromBase }: Training): Preset {
  const read = Object.entries(preset.images).filter(([key]) => key in inputs);
  return isFromBase || read.length === 0 ? preset : { ...preset, images: Object.fromEntries(read) };
}

const shapesSent = ({ images, depth, state }: Preset, robot: RobotSpec): Shapes => ({
  ...mapEntries(images, (key, { size }) => [key, [size.height, size.width, 3]]),
  ...mapEntries(depth, (key, { size }) => [key, [size.height, size.width]]),
  ...mapEntries(state, (key, quantities) => [key, [stateWidth(quantities, robot)]]),
});

const worded = (shape: number[]): string =>
  shape.length === 1 ? `${shape[0]} numbers` : `${shape[1]}x${shape[0]} pixels`;

function misfits(preset: Preset, training: Training, robot: RobotSpec): string[] {
  const { inputs, isFromBase, info } = training;
  const sent = shapesSent(preset, robot);
  const width = actionWidth(preset.action, robot);
  const found = Object.entries(inputs).flatMap(([key, shape]) => {
    if (!sent[key]) return [`it reads ${key}, but would get only ${Object.keys(sent).join(", ")}`];
    return isDeepStrictEqual(shape, sent[key])
      ? []
      : [`its ${key} has ${worded(shape)}, not ${worded(sent[key])}`];
  });
  const sharesInputs = Object.keys(inputs).some((key) => key in preset.images);
  return [
    ...(isFromBase && sharesInputs ? [] : found),
    ...((training.actionWidth ?? width) === width
      ? []
      : [`its action has ${training.actionWidth} numbers, but ${preset.action.space} has ${width}`]),
    // Datasets from elsewhere may state a rate that is not their simulator's, as LeRobot's of LIBERO do.
    ...(info && hasFirstExportState(info) && info.fps !== preset.rate
      ? [`it has ${info.fps} steps a second, not ${preset.rate}`]
      : []),
  ];
}

/** What `export lerobot` wrote before it wrote presets. */
const FIRST_EXPORT = {
  state: ["position", "orientation", "joints", "opening", "gripper"],
  stateNames: /^x,y,z,qx,qy,qz,qw,(joint_\d,){7}opening,gripper$/,
  spaces: { "dx,dy,dz,rx,ry,rz,gripper": "ee_delta", "x,y,z,qx,qy,qz,qw,gripper": "ee_pose" },
} as const;

const hasFirstExportState = ({ features }: NonNullable<Training["info"]>): boolean =>
  FIRST_EXPORT.stateNames.test(String(features[STATE]?.names));

/** Just under the least spread that later exports state. The first had none, and a hand that points down varies far less. */
const FLOORED_SPREAD = 0.0099;

function isFirstExport({ inputs, info, replaced, stateSpreads }: Training): boolean {
  // A later export that has lost its preset, as in LeRobot's split, has the same features under any conventions.
  if (stateSpreads?.every((spread) => spread > FLOORED_SPREAD)) return false;
  if (info) return hasFirstExportState(info);
  const isSquare = ([height, width]: number[] = [0]): boolean => height === width;
  return (
    !replaced &&
    inputs[STATE]?.[0] === stateWidth(FIRST_EXPORT.state, PANDA) &&
    CAMERA_NAMES.every((camera) => isSquare(inputs[IMAGES + camera]))
  );
}

/** Without the dataset, only `ee_delta` can be told by its width. Joint angles and speeds have the same names even there. */
function firstExportPreset(training: Training): Preset | undefined {
  const { inputs, info, isFromBase } = training;
  const space = info
    ? Object.entries(FIRST_EXPORT.spaces).find(
        ([names]) => names === String(info.features.action?.names),
      )?.[1]
    : training.actionWidth === 7 && "ee_delta";
  if (!space || isFromBase || !isFirstExport(training)) return undefined;
  const cameras = Object.keys(inputs).filter((key) => key.startsWith(IMAGES));
  const written = {
    rate: info?.fps,
    images: Object.fromEntries(cameras.map((key) => [key, key.slice(IMAGES.length)])),
    state: { [STATE]: FIRST_EXPORT.state },
    action: { space },
  };
  return withTrainedSizes(readPreset(JSON.stringify(written), "openpi"), training);
}

/** The preset that the dataset was exported with, if that can be known. */
export function trainedPreset(training: Training): Preset | undefined {
  const preset = training.presetFile
    ? readPreset(training.presetFile, "openpi")
    : firstExportPreset(training);
  // An export that names no robot is from before there were others.
  return preset && withoutUnread(withFeatureNames({ robot: PANDA.name, ...preset }, training), training);
}

/** Whether `trainedPreset` rests on more than the shapes of the policy's features. */
export const isCertain = ({ presetFile, info }: Training): boolean => Boolean(presetFile ?? info);

const MEANINGS = ["rate", "images", "depth", "state", "origin", "tool", "action", "gripper"] as const;

/**
 * `typed` is the user's preset, if there is one. A built-in one takes its image sizes from the training, and so does any
 * with `hasNoSizes`. The result is for `robot` alone.
 */
export function presetFor(
  training: Training,
  typed: string | undefined,
  hasNoSizes = false,
  robot = PANDA,
): Preset {
  const own = trainedPreset(training);
  const named =
    typed === undefined
      ? undefined
      : withoutUnread(withFeatureNames(readPreset(typed, "openpi"), training), training);
  const given =
    named && (hasNoSizes || isBuiltInPreset(`${typed}`)) ? withTrainedSizes(named, training) : named;
  const preset = given ?? own;
  if (!preset)
    throw new InputError(
      `nothing says what the images, state and actions of ${training.name} mean${training.replaced ? `: ${training.replaced} now has other statistics than it was trained with` : ""}. ${COPY_THE_PRESET}. If not, give --preset, such as libero or a file. See docs/lerobot.md`,
    );
  const why = whyNotFor(
    { ...preset, robot: preset.robot ?? (isCertain(training) ? own?.robot : undefined) },
    robot,
  );
  if (why) throw new InputError(`${training.name || "the policy"} cannot run here: ${why}`);
  const found = misfits(preset, training, robot);
  if (found.length > 0)
    throw new InputError(
      `${training.name} does not fit ${given ? "the given preset" : (training.presetFile ?? "its dataset")}: ${found.join("; ")}`,
    );
  const changed = MEANINGS.filter((key) => own && !isDeepStrictEqual(own[key], preset[key]));
  if (isCertain(training) && changed.length > 0)
    throw new InputError(
      `the given preset differs in ${changed.join(", ")} from the one that goes with ${training.name} (${training.presetFile ?? "by its meta/info.json"}). Leave it out`,
    );
  return { ...preset, robot: robot.name };
}

/** What cannot be checked of a policy that was trained on an export. */
export function doubtsAbout(training: Training, isRateGiven: boolean): string[] {
  const { name, scenesFile } = training;
  if (!trainedPreset(training)) return [];
  const doubts = {
    [`The dataset of ${name} was not found. Its features are those of \`export lerobot\`, and it is taken to have 20 steps a second`]:
      !isCertain(training) && !isRateGiven,
    [`The training scenes of ${name} are not known, so keep clear of its demonstrations' seeds`]: !scenesFile,
  };
  return Object.keys(doubts).filter((doubt) => doubts[doubt]);
}
