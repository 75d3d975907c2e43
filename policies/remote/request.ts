// Turns an observation into what a preset says that its server is sent.
import type { Scene } from "../../scenes/scene.ts";
import type { Image } from "../../sim/camera.ts";
import { clamp } from "../../sim/pose.ts";
import type { RobotSpec } from "../../sim/robot/spec.ts";
import type { PolicyObservation } from "../parts.ts";
import type { Request } from "./conversation.ts";
import { Tensor } from "./msgpack.ts";
import type { ImagePreset, Preset } from "./preset-schema.ts";
import { quantitiesOf } from "./quantities.ts";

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
  const { images, depth, state, text } = preset;
  const known = quantitiesOf(observation.robot, episode.robot, preset);
  const request: Request = { images: {}, others: {}, nest: preset.nest };
  for (const [key, image] of Object.entries(images)) request.images[key] = await imageFor(observation, image);
  for (const [key, { camera, size }] of Object.entries(depth))
    request.others[key] = new Tensor((await observation.depth(camera, size)).data, [size.height, size.width]);
  for (const [key, names] of Object.entries(state))
    request.others[key] = new Tensor(
      Float32Array.from(names.flatMap((name) => known[name]())),
      names.join() === "matrix" ? [4, 4] : undefined,
    );
  if (text) request.others[text] = observation.directive?.subgoal.sentence ?? observation.instruction;
  const facts = { ...episode, step: observation.step };
  for (const [key, fact] of Object.entries(preset.episode ?? {})) request.others[key] = facts[fact];
  return request;
}
