// LeRobot divides each number by its spread: the standard deviation, or half the gap between two bounds. One that hardly
// varies, such as the tilt of a hand that points down, would reach hundreds at the least noise. So each spread has a
// floor. LeRobot's split and delete pool the statistics of single episodes, so those have the same floors.
import { clamp } from "../../../sim/pose.ts";
import type { Feature } from "./features.ts";
import { STATE } from "./preset.ts";
import type { Summary } from "./stats.ts";

/** No value of a dataset normalises to more than this, by the statistics of any of its episodes. */
const MOST_NORMALISED = 20;
/** Metres or radians: five times the error of the perturbation `noise`. It serves for colours from 0 to 1 too. */
const LEAST_OBSERVED = 0.01;
/** These can cross their whole range in a test, though no demonstration moved them. */
const STATE_RANGES: Record<string, number | undefined> = { gripper: 2, closure: 1, openness: 1 };
/** Actions have no noise. This only keeps a policy from having to learn rounding errors. */
const LEAST_ACTION = 1e-4;

const BOUNDS = [
  ["min", "max"],
  ["q01", "q99"],
  ["q10", "q90"],
] as const;

function floorOf(key: string, name: string, { min, max }: Summary): number {
  const range = Math.max(max - min, (key === STATE && STATE_RANGES[name]) || 0);
  return Math.max(key === "action" ? LEAST_ACTION : LEAST_OBSERVED, range / MOST_NORMALISED);
}

/** Bounds widen within the whole dataset's, where there is room, so that pooling them gives that range again. */
function floored(summary: Summary, whole: Summary, floor: number): Summary {
  const result = { ...summary, std: Math.max(summary.std, floor) };
  const middle = (whole.min + whole.max) / 2;
  const room = Math.max(0, whole.max - middle - floor);
  for (const [low, high] of BOUNDS) {
    if (summary[high] - summary[low] >= 2 * floor) continue;
    const centre = clamp((summary[low] + summary[high]) / 2, middle - room, middle + room);
    [result[low], result[high]] = [centre - floor, centre + floor];
  }
  return result;
}

/** A feature's statistics over `frames` frames, as LeRobot stores them. `whole` has those of the whole dataset. */
export function storedStats(
  key: string,
  { shape, names }: Feature,
  summaries: readonly Summary[],
  whole: readonly Summary[],
  frames: number,
): Record<string, unknown[]> {
  const axes = summaries.map((each, i) => floored(each, whole[i], floorOf(key, `${names?.[i]}`, whole[i])));
  // An image's statistics have the shape [3, 1, 1].
  const shaped = (value: number): unknown => (shape.length === 3 ? [[value]] : value);
  const byName = (Object.keys(axes[0]) as (keyof Summary)[]).map((name) => [
    name,
    axes.map((axis) => shaped(axis[name])),
  ]);
  return { ...Object.fromEntries(byName), count: [frames] };
}
