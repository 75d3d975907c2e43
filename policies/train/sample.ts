// A training sample, and its bytes. dataset.py reads them.

import type { HandTarget } from "../../scenes/grasp.ts";
import type { Observation } from "../../scenes/observation.ts";
import { type Pixel, unprojectToHeight } from "../../sim/camera.ts";
import { subtract } from "../../sim/pose.ts";
import { headingOf } from "../oracle/steering.ts";
import type { Phase } from "../parts.ts";

const WRIST_SIDE = 64;
export const CHUNK = 4;
const ACTION_SIZE = 5;

export interface Sample {
  wrist: Uint8Array;
  depth: Float32Array;
  /** Position, orientation, opening and gripper. */
  state: number[];
  /** The line of sight through the mark: x and y at the table, and their change with height. Then whether it is a crosshair, and a box. */
  mark: number[];
  /** Where the teacher is headed: x, y, z and the turn that is left. */
  target: number[];
  /** What the teacher did from here, while it drove under one directive: dx, dy, dz, dyaw and gripper. */
  actions: number[][];
}

export async function sampleOf(
  observation: Observation,
  phase: Phase,
  mark: Pixel,
  target: HandTarget,
): Promise<Sample> {
  const { hand, opening, gripper } = observation.robot;
  const [ground, above] = [0, 1].map((z) => unprojectToHeight(observation.calibration("main"), mark, z));
  return {
    wrist: (await observation.image("wrist", WRIST_SIDE)).data,
    depth: (await observation.depth("wrist", WRIST_SIDE)).data,
    state: [...hand.position, ...hand.orientation, opening, gripper],
    mark: [
      ...ground.slice(0, 2),
      ...subtract(above, ground).slice(0, 2),
      +(phase === "reach"),
      +(phase === "deliver"),
    ],
    target: [...target.position, target.yaw - headingOf(hand)],
    actions: [],
  };
}

/** In tenths of a millimetre. */
export const packDepth = (metres: Float32Array): Uint8Array =>
  new Uint8Array(new Uint16Array(metres.map((depth) => 1e4 * depth + 0.5)).buffer);

/** The wrist's colours and depths, then float32s: state, mark, target, and a chunk of actions, padded with zeros. */
export function encode({ wrist, depth, state, mark, target, actions }: Sample): Uint8Array[] {
  const known = [...state, ...mark, ...target];
  const numbers = new Float32Array(known.length + CHUNK * ACTION_SIZE);
  numbers.set([...known, ...actions.flat()]);
  return [wrist, packDepth(depth), new Uint8Array(numbers.buffer)];
}
