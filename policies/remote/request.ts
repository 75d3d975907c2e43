// Turns an observation into what a preset says that its server is sent.
import type { Scene } from "../../scenes/scene.ts";
import type { Image } from "../../sim/camera.ts";
import {
  add,
  clamp,
  length,
  multiply,
  type Pose,
  type Quat,
  scale,
  toWorld,
  type Vec3,
} from "../../sim/pose.ts";
import type { RobotSpec } from "../../sim/robot/spec.ts";
import type { RobotState } from "../../sim/spec.ts";
import type { PolicyObservation } from "../parts.ts";
import { toolOf } from "./actions.ts";
import { Tensor } from "./msgpack.ts";
import type { ImagePreset, Preset, Quantity } from "./preset-schema.ts";
import type { Request } from "./protocols.ts";

/** Which episode a policy acts in. */
export interface Episode {
  id: string;
  seed: number;
  robot: RobotSpec;
}

export const episodeOf = ({ task, seed, perturbation, world }: Scene): Episode => ({
  id: `${task}/${seed}/${perturbation.name}`,
  seed,
  robot: world.robot,
});

/** As robosuite gives it: the angle runs from 0 to 2 pi, so it does not jump around a hand that points down. */
function axisAngle(hand: Quat, tool: Quat): Vec3 {
  const [x, y, z, w] = multiply(hand, tool);
  const sine = length([x, y, z]);
  const sign = hand[0] < 0 ? -1 : 1;
  return scale([x, y, z], sine === 0 ? 0 : (2 * sign * Math.atan2(sine, sign * w)) / sine);
}

const quantities = (
  { hand, joints, opening, gripper }: RobotState,
  maxOpening: number,
  origin: Vec3,
  tool: Pose,
): Record<Quantity, readonly number[]> => ({
  position: add(toWorld(hand, tool.position), origin),
  orientation: multiply(hand.orientation, tool.orientation),
  axis_angle: axisAngle(hand.orientation, tool.orientation),
  joints,
  fingers: [opening / 2, -opening / 2],
  opening: [opening],
  closure: [clamp(1 - opening / maxOpening, 0, 1)],
  gripper: [gripper],
});

const LENGTHS = {
  position: 3,
  orientation: 4,
  axis_angle: 3,
  fingers: 2,
  opening: 1,
  closure: 1,
  gripper: 1,
};

/** How many numbers the quantities have together. */
export const stateWidth = (names: readonly Quantity[], robot: RobotSpec): number =>
  names.reduce((sum, name) => sum + (name === "joints" ? robot.links.length : LENGTHS[name]), 0);

/** Flips a picture, and centres it on black. */
function framed({ width, height, data }: Image, { size, flip }: ImagePreset): Tensor {
  if (flip === "none" && width === size.width && height === size.height)
    return new Tensor(data, [height, width, 3]);
  const [mirrored, upsideDown] = ["horizontal", "vertical"].map((axis) => flip === axis || flip === "both");
  const [left, top] = [(size.width - width) >> 1, (size.height - height) >> 1];
  const pixels = new Uint8Array(3 * size.width * size.height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const from = 3 * ((upsideDown ? height - 1 - y : y) * width + (mirrored ? width - 1 - x : x));
      const to = 3 * ((top + y) * size.width + left + x);
      for (let channel = 0; channel < 3; channel++) pixels[to + channel] = data[from + channel];
    }
  }
  return new Tensor(pixels, [size.height, size.width, 3]);
}

async function imageFor(observation: PolicyObservation, preset: ImagePreset): Promise<Tensor> {
  const { camera, size, aspect = size.width / size.height } = preset;
  const drawn = {
    width: clamp(Math.round(size.height * aspect), 1, size.width),
    height: clamp(Math.round(size.width / aspect), 1, size.height),
  };
  return framed(
    await (camera === "prompt" ? observation.prompt(drawn) : observation.image(camera, drawn)),
    preset,
  );
}

/** `first` says that the server has been asked nothing yet in this episode. */
export async function toRequest(
  observation: PolicyObservation,
  preset: Preset,
  episode: Episode & { first: boolean },
): Promise<Request> {
  const { images, depth, state, text, origin } = preset;
  const known = quantities(observation.robot, episode.robot.gripper.maxOpening, origin, toolOf(preset));
  const request: Request = { images: {}, others: {}, nest: preset.nest };
  for (const [key, image] of Object.entries(images)) request.images[key] = await imageFor(observation, image);
  for (const [key, { camera, size }] of Object.entries(depth))
    request.others[key] = new Tensor((await observation.depth(camera, size)).data, [size.height, size.width]);
  for (const [key, names] of Object.entries(state))
    request.others[key] = new Tensor(Float32Array.from(names.flatMap((name) => known[name])));
  if (text) request.others[text] = observation.directive?.subgoal.sentence ?? observation.instruction;
  const facts = { ...episode, step: observation.step };
  for (const [key, fact] of Object.entries(preset.episode ?? {})) request.others[key] = facts[fact];
  return request;
}
