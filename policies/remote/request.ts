// Turns an observation into what a preset says that its server is sent.
import type { Scene } from "../../scenes/scene.ts";
import type { Image } from "../../sim/camera.ts";
import { clamp } from "../../sim/pose.ts";
import type { RobotSpec } from "../../sim/robot/spec.ts";
import type { ImportedWorld } from "../../sim/spec.ts";
import type { PolicyObservation } from "../parts.ts";
import type { Request } from "./conversation.ts";
import { Tensor } from "./msgpack.ts";
import { type ImagePreset, type Preset, presetIn } from "./preset-schema.ts";
import { quantitiesOf } from "./quantities.ts";
import { resized } from "./resize.ts";

/** Which episode a policy acts in. */
export interface Episode {
  id: string;
  seed: number;
  robot: RobotSpec;
  imported?: ImportedWorld;
}

export const episodeOf = ({ task, seed, perturbation, world }: Scene): Episode => ({
  id: `${task}/${seed}/${perturbation.name}`,
  seed,
  robot: world.robot,
  imported: world.imported,
});

/** Writes a row of pixels from its last to its first. */
function copyMirrored(source: DataView, start: number, target: DataView, to: number, width: number): void {
  const copyPixel = (from: number, at: number): void => {
    target.setUint16(at, source.getUint16(from, true), true);
    target.setUint8(at + 2, source.getUint8(from + 2));
  };
  const last = 3 * (width - 1);
  copyPixel(start + last, to);
  // Four bytes move as quickly as one. Between the row's ends, the next pixel overwrites the fourth.
  for (let at = 3; at < last; at += 3)
    target.setInt32(to + at, source.getInt32(start + last - at, true), true);
  copyPixel(start, to + last);
}

/** Flips a picture, and centres it on black. */
function framed({ width, height, data }: Image, { size, flip }: ImagePreset): Tensor {
  if (flip === "none" && width === size.width && height === size.height)
    return new Tensor(data, [height, width, 3]);
  const [mirrored, upsideDown] = ["horizontal", "vertical"].map((axis) => flip === axis || flip === "both");
  const [left, top] = [(size.width - width) >> 1, (size.height - height) >> 1];
  const pixels = new Uint8Array(3 * size.width * size.height);
  const [source, target] = [new DataView(data.buffer, data.byteOffset), new DataView(pixels.buffer)];
  for (let y = 0; y < height; y++) {
    const from = 3 * (upsideDown ? height - 1 - y : y) * width;
    const to = 3 * ((top + y) * size.width + left);
    if (mirrored) copyMirrored(source, from, target, to, width);
    else pixels.set(data.subarray(from, from + 3 * width), to);
  }
  return new Tensor(pixels, [size.height, size.width, 3]);
}

/** A square picture is drawn at `side`, if that is given and larger, and then scaled down. */
async function imageFor(observation: PolicyObservation, preset: ImagePreset, side = 0): Promise<Tensor> {
  const { camera, size, aspect = size.width / size.height } = preset;
  const drawn = {
    width: clamp(Math.round(size.height * aspect), 1, size.width),
    height: clamp(Math.round(size.width / aspect), 1, size.height),
  };
  if (camera === "prompt") return framed(await observation.prompt(drawn), preset);
  const isScaled = drawn.width === drawn.height && side > drawn.width;
  const image = await observation.image(camera, isScaled ? side : drawn);
  return framed(isScaled ? resized(image, drawn) : image, preset);
}

/** `first` says that the server has been asked nothing yet in this episode. */
export async function toRequest(
  observation: PolicyObservation,
  written: Preset,
  episode: Episode & { first: boolean },
): Promise<Request> {
  const preset = presetIn(written, episode);
  const { images, depth, state, text } = preset;
  const known = quantitiesOf(observation.robot, episode.robot, preset);
  const request: Request = { images: {}, others: {}, nest: preset.nest };
  for (const [key, image] of Object.entries(images))
    request.images[key] = await imageFor(observation, image, preset.imported?.size);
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
