// Finds the objects in the main picture, with the shipped detector.

import type { KindName } from "../../scenes/catalogue/index.ts";
import { type Pixel, pixelDistance } from "../../sim/camera.ts";
import type { Box, VisualObservation } from "../parts.ts";
import { type Network, Tensor } from "./network.ts";
import { FURNITURE_KINDS, KNOWN_COLORS, KNOWN_KINDS, PICTURE_SIDE } from "./vocabulary.ts";

export interface Handle {
  point: Pixel;
  shut: Pixel;
  open: Pixel;
  /** From 0, shut, to 1. */
  opening: number;
}

/** Pixels are those of the main image at 224 x 224. */
export interface Detection {
  score: number;
  kind: KindName;
  color: string;
  /** The probability of each known kind, and of each known colour. */
  kinds: number[];
  colors: number[];
  box: Box;
  /** The middle of a loose object, or of a container's base, and the metres by which that is above the table. */
  point: Pixel;
  height: number;
  /** The middle of its floor, or else of its top. */
  floor: Pixel;
  /** Up to a half turn. */
  yaw: number;
  handle?: Handle;
}

export type Detect = (observation: VisualObservation) => Promise<Detection[]>;

const [LOOSE_LAYER, HANDLE_LAYER] = [0, 2];
const POINTS = 6;
const LEAST_SCORE = 0.25;
/** Two detections of one layer that are nearer than this, in pixels, are of one object. */
const APART = { loose: 2.5, other: 12 };
/** A handle is within this many pixels of where its drawer's look puts it. */
const HANDLE_REACH = 22;

export const indexOfLargest = (values: readonly number[]): number => values.indexOf(Math.max(...values));

type Peak = Detection & { layer: number; handle: Handle };

function peaksOf(outputs: Record<string, number[]>): Peak[] {
  return outputs.score.map((score, i) => {
    const row = (name: string, size: number): number[] => outputs[name].slice(size * i, size * (i + 1));
    const points = row("points", 2 * POINTS);
    const [point, floor, shut, open, topLeft, bottomRight] = Array.from(
      { length: POINTS },
      (_, n): Pixel => [points[2 * n], points[2 * n + 1]],
    );
    const [kinds, colors, [cos, sin]] = [
      row("kind", KNOWN_KINDS.length),
      row("color", KNOWN_COLORS.length),
      row("heading", 2),
    ];
    return {
      score,
      layer: outputs.layer[i],
      kind: KNOWN_KINDS[indexOfLargest(kinds)],
      color: KNOWN_COLORS[indexOfLargest(colors)],
      kinds,
      colors,
      box: [...topLeft, ...bottomRight],
      point,
      height: outputs.height[i],
      floor,
      yaw: Math.atan2(sin, cos) / 2,
      handle: { point, shut, open, opening: outputs.opening[i] },
    };
  });
}

/** The handle's own detection is the more exact, but the hand can hide it. */
function handleOf({ handle }: Peak, peaks: readonly Peak[]): Handle {
  const along = (axis: number): number =>
    handle.shut[axis] + handle.opening * (handle.open[axis] - handle.shut[axis]);
  const point: Pixel = [along(0), along(1)];
  const seen = peaks.find(
    (each) => each.layer === HANDLE_LAYER && pixelDistance(each.point, point) < HANDLE_REACH,
  );
  return seen?.handle ?? { ...handle, point };
}

/** The detections come best first. The planner and the grounding share those of one observation. */
export function detector(network: Network): Detect {
  const known = new WeakMap<VisualObservation, Promise<Detection[]>>();
  const detect: Detect = async (observation) => {
    const { data } = await observation.image("main", PICTURE_SIDE);
    const main = new Tensor("uint8", data, [1, PICTURE_SIDE, PICTURE_SIDE, 3]);
    const peaks = peaksOf(await network({ main })).filter(({ score }) => score >= LEAST_SCORE);
    const isRepeat = ({ layer, point }: Peak, i: number): boolean =>
      peaks
        .slice(0, i)
        .some(
          (other) =>
            other.layer === layer &&
            pixelDistance(other.point, point) < APART[layer === LOOSE_LAYER ? "loose" : "other"],
        );
    return peaks
      .filter((peak, i) => peak.layer !== HANDLE_LAYER && !isRepeat(peak, i))
      .map((peak) => ({
        ...peak,
        handle: FURNITURE_KINDS.includes(peak.kind) ? handleOf(peak, peaks) : undefined,
      }));
  };
  return (observation) => {
    const detections = known.get(observation) ?? detect(observation);
    known.set(observation, detections);
    return detections;
  };
}
