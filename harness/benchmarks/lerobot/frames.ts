// Some steps of an episode, as the frames of a LeRobotDataset.
import { withDirective } from "../../../policies/agent.ts";
import type { Tensor } from "../../../policies/remote/msgpack.ts";
import type { Preset } from "../../../policies/remote/preset.ts";
import { presetIn } from "../../../policies/remote/preset-schema.ts";
import { episodeOf, toRequest } from "../../../policies/remote/request.ts";
import { type Clip, encodeClip } from "../../../results/pictures/mp4.ts";
import { type EpisodeRecord, keyOfScene, nameOf } from "../../../results/record.ts";
import { observe } from "../../../scenes/observation.ts";
import { withNoise } from "../../../scenes/perturbations/noise.ts";
import type { Image } from "../../../sim/camera.ts";
import { toPng } from "../../../sim/png.ts";
import type { Renderer } from "../../../sim/render/renderer.ts";
import { fromAction } from "./actions.ts";
import { VIDEO_QUALITY } from "./features.ts";
import { STATE } from "./preset.ts";

/** Pixels of each picture that go into the statistics. */
const SAMPLED_PIXELS = 16;

/** All keys are feature names. */
export interface LerobotFrame {
  /** The state and the action. */
  vectors: Record<string, number[]>;
  /** Some pixels of each picture, with channels from 0 to 1. */
  pixels: Record<string, number[][]>;
  /** PNG files, in a lossless dataset. */
  files: Record<string, Uint8Array>;
  /** The sentence that the policy was given. */
  subgoal: string;
  achieved: boolean[];
}

export interface LerobotPiece {
  instruction: string;
  sentences: string[];
  frames: LerobotFrame[];
  /** The pictures of these frames, in a dataset of videos. */
  clips: Record<string, Clip>;
}

export interface PieceSpec {
  /** From the first up to the second. */
  steps: [number, number];
  preset: Preset;
  lossless: boolean;
}

/** Other ones at each step. The stride is a prime, so that they do not fall in one column. */
const somePixels = ({ data }: Image, step: number): number[][] =>
  Array.from({ length: SAMPLED_PIXELS }, (_, i) => {
    const at = 3 * (((step * SAMPLED_PIXELS + i) * 1_000_003) % (data.length / 3));
    return [...data.subarray(at, at + 3)].map((value) => value / 255);
  });

/** Each frame has what a server with the preset would be sent before the action, and what it would have to answer. */
export async function lerobotPiece(
  { scene, steps }: EpisodeRecord,
  renderer: Renderer,
  { steps: [from, to], preset, lossless }: PieceSpec,
): Promise<LerobotPiece> {
  const frames: LerobotFrame[] = [];
  const videos: Record<string, Image[]> = {};
  const { noise } = scene.perturbation;
  for (let step = from; step < to; step++) {
    const { verdicts, directive, action = [] } = steps[step];
    const clean = observe(scene, step, steps[step], renderer);
    const seen = withDirective(noise ? withNoise(clean, scene, noise) : clean, directive);
    const where = `${nameOf(keyOfScene(scene))}, step ${step}`;
    const frame: LerobotFrame = {
      vectors: {
        action: fromAction(action, presetIn(preset, scene.world), seen.robot.hand.orientation, where),
      },
      pixels: {},
      files: {},
      subgoal: directive?.subgoal.sentence ?? scene.instruction,
      achieved: verdicts.map(({ achieved }) => achieved),
    };
    const { images, others } = await toRequest(seen, preset, { ...episodeOf(scene), first: step === 0 });
    if (STATE in others) frame.vectors[STATE] = [...(others[STATE] as Tensor).data];
    for (const [key, { data }] of Object.entries(images)) {
      const image = { ...preset.images[key].size, data: data as Uint8Array };
      frame.pixels[key] = somePixels(image, step);
      if (lossless) frame.files[key] = await toPng(image);
      else {
        videos[key] ??= [];
        videos[key].push(image);
      }
    }
    frames.push(frame);
  }
  const clips: LerobotPiece["clips"] = {};
  for (const [key, images] of Object.entries(videos)) clips[key] = await encodeClip(images, VIDEO_QUALITY);
  const sentences = scene.goals.map(({ sentence }) => sentence);
  return { instruction: scene.instruction, sentences, frames, clips };
}
