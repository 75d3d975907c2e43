// Describes a preset's observations and actions, for harness/python/tableloop/spaces.py to make Gymnasium's spaces of.
import { Tensor } from "../../policies/remote/msgpack.ts";
import { actionWidth, type Preset } from "../../policies/remote/preset-schema.ts";
import type { RobotSpec } from "../../sim/robot/spec.ts";

export type Space =
  | { type: "dict"; spaces: Record<string, Space> }
  | { type: "text" }
  | { type: "discrete"; count: number }
  | { type: "box"; dtype: string; shape: number[]; low: number | number[]; high: number | number[] };

/** In metres or radians. Gymnasium asks for finite bounds, and no state or depth comes near this one. */
const FLOAT_BOUND = 1000;

/** The space that holds every observation that is laid out like this one. */
export function observationSpace(value: unknown): Space {
  if (value instanceof Tensor) {
    const [low, high] = value.dtype === "uint8" ? [0, 255] : [-FLOAT_BOUND, FLOAT_BOUND];
    return { type: "box", dtype: value.dtype, shape: value.shape, low, high };
  }
  if (typeof value === "string") return { type: "text" };
  if (typeof value === "boolean") return { type: "discrete", count: 2 };
  if (typeof value === "number") return { type: "discrete", count: Number.MAX_SAFE_INTEGER };
  const entries = Object.entries(value as object).map(([key, each]) => [key, observationSpace(each)]);
  return { type: "dict", spaces: Object.fromEntries(entries) };
}

/** The bounds are wide enough that clipping to them changes nothing that the arm can do in a step. */
export function actionSpace({ action, gripper, origin }: Preset, robot: RobotSpec): Space {
  const width = actionWidth(action, robot);
  const reach = action.space === "ee_delta" ? 1 : 2 * Math.PI + Math.hypot(...origin);
  const motion = Array.from(
    { length: width - 1 },
    (_, i) => action.clip ?? reach / Math.abs((action.scale[i] ?? action.scale[0]) || 1),
  );
  return {
    type: "box",
    dtype: "float32",
    shape: [width],
    low: [...motion.map((bound) => -bound), Math.min(gripper.open, gripper.closed)],
    high: [...motion, Math.max(gripper.open, gripper.closed)],
  };
}
