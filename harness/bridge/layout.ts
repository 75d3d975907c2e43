// Turns Python's `cameras`, `image_size`, `depth` and `action_space` into a preset that extends `lerobot`.
import { z } from "zod";
import { DEFAULT_PRESET } from "../../policies/remote/preset.ts";
import type { Task } from "../../scenes/task/task.ts";
import { oneOf, strictObject } from "../../scenes/task/yaml-file.ts";
import { InputError } from "../../sim/errors.ts";
import { ACTION_SPACES } from "../../sim/robot/action-spaces.ts";
import { CAMERA_NAMES, isStandardCamera } from "../../sim/spec.ts";
import { whyMissing } from "../run/setup/cameras.ts";
import { imageSizeOption } from "../run/setup/option-table.ts";
import { checkOptions } from "../run/setup/options.ts";

const layoutSchema = strictObject({
  preset: z.string().min(1).optional(),
  cameras: z.preprocess((names) => [names].flat(), z.array(z.string().trim().toLowerCase())).optional(),
  imageSize: imageSizeOption.optional(),
  depth: z.boolean().optional(),
  actionSpace: oneOf("action space", ACTION_SPACES).optional(),
});

/** The cameras that every one of the tasks adds to the usual two. */
const sharedCameras = (tasks: readonly Task[]): string[] =>
  Object.keys(tasks[0]?.cameras ?? {}).filter(
    (name) => !isStandardCamera(name) && tasks.every(({ cameras = {} }) => name in cameras),
  );

/** A value for `--preset`, or nothing if the default will do. A baseline's preset, if there is one, is the default. */
export function presetFor(layout: unknown, tasks: readonly Task[], inherited?: string): string | undefined {
  const { preset, ...choices } = checkOptions(layoutSchema, layout);
  const isChosen = Object.values(choices).some((choice) => choice !== undefined && choice !== false);
  if (preset && isChosen)
    throw new InputError(
      "preset cannot go with cameras, image_size, depth or action_space, since it sets those itself",
    );
  if (preset || (!isChosen && (inherited || sharedCameras(tasks).length === 0))) return preset;
  const {
    cameras = [...CAMERA_NAMES, ...sharedCameras(tasks)],
    imageSize: size,
    depth,
    actionSpace,
  } = choices;
  for (const camera of cameras.filter((name) => name !== "prompt")) {
    const why = whyMissing(camera, tasks);
    if (why) throw new InputError(`cameras: ${why}`);
  }
  const byCamera = (group: string, names: readonly string[]): object =>
    Object.fromEntries(names.map((camera) => [`${group}.${camera}`, { camera, size }]));
  const removed = Object.fromEntries(CAMERA_NAMES.map((camera) => [`pixels.${camera}`, null]));
  const withDepth = depth ? cameras.filter((camera) => camera !== "prompt") : [];
  return JSON.stringify({
    extends: DEFAULT_PRESET,
    images: { ...removed, ...byCamera("pixels", cameras) },
    depth: byCamera("depth", withDepth),
    action: { space: actionSpace },
  });
}
