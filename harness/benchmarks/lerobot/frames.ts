// An episode's steps as the frames of a LeRobotDataset.
import { withDirective } from "../../../policies/agent.ts";
import type { EpisodeRecord } from "../../../results/record.ts";
import { observe } from "../../../scenes/observation.ts";
import type { Image } from "../../../sim/camera.ts";
import { toPng } from "../../../sim/png.ts";
import type { Renderer } from "../../../sim/render/renderer.ts";
import type { Action, ActionSpace } from "../../../sim/robot/action-spaces.ts";
import type { RobotSpec } from "../../../sim/robot/spec.ts";

const POSE = ["x", "y", "z", "qx", "qy", "qz", "qw"];
const DELTA = ["dx", "dy", "dz", "rx", "ry", "rz"];
const jointNames = ({ links }: RobotSpec): string[] => links.map((_, i) => `joint_${i + 1}`);
export const stateNames = (robot: RobotSpec): string[] => [
  ...POSE,
  ...jointNames(robot),
  "opening",
  "gripper",
];
export const actionNames = (robot: RobotSpec, space: ActionSpace): string[] => [
  ...(space === "ee_delta" ? DELTA : space === "ee_pose" ? POSE : jointNames(robot)),
  "gripper",
];

/** Pixels of each picture that go into the statistics. */
const SAMPLED_PIXELS = 16;

export interface LerobotFrame {
  /** For each name, a PNG file and some of its pixels, with channels from 0 to 1. */
  images: { file: Uint8Array; pixels: number[][] }[];
  state: number[];
  action: Action;
  /** The sentence that the policy was given. */
  subgoal: string;
  achieved: boolean[];
}

/** Other ones at each step. The stride is a prime, so that they do not fall in one column. */
const somePixels = ({ data }: Image, step: number): number[][] =>
  Array.from({ length: SAMPLED_PIXELS }, (_, i) => {
    const at = 3 * (((step * SAMPLED_PIXELS + i) * 1_000_003) % (data.length / 3));
    return [...data.subarray(at, at + 3)].map((value) => value / 255);
  });

/** Each frame has the state before its action, and the pictures that a policy would get of it. */
export async function lerobotFrames(
  { scene, steps }: EpisodeRecord,
  [from, to]: readonly [number, number],
  renderer: Renderer,
  names: readonly string[],
  side: number,
): Promise<LerobotFrame[]> {
  const frames: LerobotFrame[] = [];
  for (let step = from; step < to; step++) {
    const { robot, verdicts, directive, action = [] } = steps[step];
    const seen = withDirective(observe(scene, step, steps[step], renderer), directive);
    const images = names.map(async (name) => {
      const image = await (name === "prompt" ? seen.prompt(side) : seen.image(name, side));
      return { file: await toPng(image), pixels: somePixels(image, step) };
    });
    frames.push({
      images: await Promise.all(images),
      state: [
        ...robot.hand.position,
        ...robot.hand.orientation,
        ...robot.joints,
        robot.opening,
        robot.gripper,
      ],
      action,
      subgoal: directive?.subgoal.sentence ?? scene.instruction,
      achieved: verdicts.map(({ achieved }) => achieved),
    });
  }
  return frames;
}
