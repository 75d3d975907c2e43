// The preset of a dataset. Its keys are the dataset's feature names, and it both draws the frames and evaluates what is
// trained on them, so the two cannot disagree.

import { stringify } from "yaml";
import { DEFAULT_PRESET, type Preset, readPreset } from "../../../policies/remote/preset.ts";
import { whyNotFor } from "../../../policies/remote/preset-robot.ts";
import type { ImagePreset } from "../../../policies/remote/preset-schema.ts";
import { InputError, suggest } from "../../../sim/errors.ts";
import type { ActionSpace } from "../../../sim/robot/action-spaces.ts";
import type { RobotSpec } from "../../../sim/robot/spec.ts";
import type { Observer } from "../../observer.ts";
import type { Checked } from "../export/options.ts";

export const STATE = "observation.state";
const IMAGES = "observation.images.";

/** What the episodes were recorded with. `cameras` has a list for each task. */
export interface Recorded {
  robot: RobotSpec;
  actionSpace: ActionSpace;
  controlHz: number;
  cameras: string[][];
  /** Some episode is of an imported task. */
  hasImported: boolean;
}

const lacking = ({ cameras }: Recorded, camera: string): string[] | undefined =>
  cameras.find((names) => !names.includes(camera));

/** All episodes of a dataset have the same features, so a camera that some task lacks is left out. */
function defaultPreset(recorded: Recorded, observer: Observer): Preset {
  const base = readPreset(DEFAULT_PRESET, "openpi");
  const [image] = Object.values(base.images);
  const shared = [...new Set(recorded.cameras.flat())].filter((camera) => {
    const isShared = !lacking(recorded, camera);
    if (!isShared) observer.onNote?.(`The camera "${camera}" is left out, since not every task has it`);
    return isShared;
  });
  return {
    ...base,
    rate: recorded.controlHz,
    images: Object.fromEntries(shared.map((camera) => [IMAGES + camera, { ...image, camera }])),
    action: { ...base.action, space: recorded.actionSpace },
  };
}

function givenPreset(typed: string, recorded: Recorded): Preset {
  const preset = readPreset(typed, "openpi");
  const { actionSpace, controlHz } = recorded;
  const refuse = (why: string): never => {
    throw new InputError(`--preset: ${why}`);
  };
  if (preset.action.space !== actionSpace)
    refuse(
      `its actions are ${preset.action.space}, but the runs have ${actionSpace}, and one cannot be turned into the other. Use runs of a policy that gives ${preset.action.space}, or a preset of ${actionSpace}`,
    );
  if (preset.rate !== controlHz)
    refuse(
      `it has ${preset.rate} steps a second, but the runs have ${controlHz}. Make them with --control-hz ${preset.rate}, or give the preset "rate: ${controlHz}"`,
    );
  // A dataset may borrow the conventions of another robot's.
  const why = whyNotFor({ ...preset, robot: null }, recorded.robot);
  if (why) refuse(why);
  for (const key of Object.keys(preset.depth)) refuse(`depth cannot be exported. Take "${key}" out`);
  if (Object.values(preset.state).join() === "matrix")
    refuse('a "matrix" alone is sent as 4 x 4, but LeRobot reads a vector. Add a quantity, such as openness');
  for (const { camera } of Object.values(preset.images)) {
    const names = camera !== "prompt" && lacking(recorded, camera);
    if (names)
      refuse(`unknown camera "${camera}", which a task of the runs lacks. ${suggest(camera, names)}`);
  }
  return preset;
}

/** `pixels.main`, `observation/main` and `main` are all `observation.images.main`. The name is also a folder's. */
const imageFeature = (key: string): string =>
  IMAGES +
  key.replace(/^(observation[./])?((images|pixels|video)[./])?/, "").replace(/[^\p{L}\p{N}_-]/gu, "_");

function imageFeatures(
  images: Preset["images"],
  { imageSize, promptImage }: Checked<"lerobot">,
): Preset["images"] {
  const entries = Object.entries(images);
  const shows = (name: string): ImagePreset | undefined =>
    Object.values(images).find(({ camera }) => camera === name);
  if (promptImage && !shows("prompt")) {
    const main = shows("main");
    if (!main) throw new InputError("--prompt-image: the preset has no image of the camera main to mark");
    entries.push(["prompt", { ...main, camera: "prompt" }]);
  }
  const features: Preset["images"] = {};
  for (const [key, image] of entries) {
    const [feature, size] = [imageFeature(key), imageSize ?? image.size];
    if (Object.keys(features).some((other) => other.toLowerCase() === feature.toLowerCase()))
      throw new InputError(`--preset: two of its images would be named ${feature}. Rename "${key}"`);
    features[feature] = { ...image, size };
  }
  return features;
}

export function datasetPreset(options: Checked<"lerobot">, recorded: Recorded, observer: Observer): Preset {
  const { rate, images, state, origin, action, gripper, tool, imported } = options.preset
    ? givenPreset(options.preset, recorded)
    : defaultPreset(recorded, observer);
  // LeRobot's policies read one vector.
  const quantities = Object.values(state).flat();
  return {
    robot: recorded.robot.name,
    rate,
    images: imageFeatures(images, options),
    depth: {},
    state: quantities.length > 0 ? { [STATE]: quantities } : {},
    text: "task",
    origin,
    action: { ...action, key: "actions" },
    gripper,
    tool,
    ...(recorded.hasImported && imported && { imported }),
  };
}

export const presetText = (preset: Preset): string =>
  `# Evaluates a policy that was trained on this dataset: give it as --preset.\n${stringify(preset, { aliasDuplicateObjects: false })}`;
