// The inverse of `toActions`: what a server with a preset would have had to answer, for a recorded action.
import { toActions, toolOf } from "../../../policies/remote/actions.ts";
import { toMatrix } from "../../../policies/remote/matrices.ts";
import type { Preset } from "../../../policies/remote/preset.ts";
import { axisAngle } from "../../../policies/remote/quantities.ts";
import { InputError } from "../../../sim/errors.ts";
import {
  add,
  at,
  compose,
  conjugate,
  fromRotationVector,
  multiply,
  type Quat,
  rotate,
  subtract,
  type Vec3,
} from "../../../sim/pose.ts";
import type { Action, ActionSpace } from "../../../sim/robot/action-spaces.ts";

/** A micrometre or a microradian. The hand's orientation comes from an engine's float32, so it is not exactly of unit size. */
const TOLERANCE = 1e-6;

function unitQuaternion([x, y, z, w]: readonly number[]): Quat {
  const size = Math.hypot(x, y, z, w);
  return [x / size, y / size, z / size, w / size];
}

function toolTarget([x, y, z, ...given]: Action, preset: Preset): number[] {
  const [tool, hand] = [toolOf(preset), unitQuaternion(given)];
  const { position, orientation } = compose(at([x, y, z], hand), tool);
  const point = add(position, preset.origin);
  const { rotation } = preset.action;
  if (rotation === "matrix") return toMatrix(at(point, orientation));
  return [...point, ...(rotation === "axis_angle" ? axisAngle(hand, tool.orientation) : orientation)];
}

function toolDelta([x, y, z, i, j, k]: Action, preset: Preset, hand: Quat): number[] {
  const tool = toolOf(preset);
  const turn: Vec3 = [i, j, k];
  const lever = rotate(hand, tool.position);
  const shift = add([x, y, z], subtract(rotate(fromRotationVector(turn), lever), lever));
  const inFrame = (vector: Vec3): Vec3 =>
    preset.action.frame === "tool" ? rotate(conjugate(multiply(hand, tool.orientation)), vector) : vector;
  return [...inFrame(shift), ...inFrame(turn)];
}

function isSame(space: ActionSpace, a: Action, b: Action): boolean {
  const near = (value: number, other: number): boolean =>
    Math.abs(value - other) <= TOLERANCE * Math.max(1, Math.abs(value));
  if (space !== "ee_pose") return a.every((value, i) => near(value, b[i]));
  // A quaternion's size and sign mean nothing.
  const [p, q] = [a, b].map((each) => unitQuaternion(each.slice(3)));
  return (
    [0, 1, 2, 7].every((i) => near(a[i], b[i])) &&
    [1, -1].some((sign) => p.every((value, i) => near(value, sign * q[i])))
  );
}

/** Throws if the preset has no answer that gives the action. `hand` is the orientation that the policy saw. */
export function fromAction(action: Action, preset: Preset, hand: Quat, where: string): number[] {
  const { space, clip, scale } = preset.action;
  const { open, closed } = preset.gripper;
  const given = action.slice(0, -1);
  const motion =
    space === "ee_pose"
      ? toolTarget(given, preset)
      : space === "ee_delta"
        ? toolDelta(given, preset, hand)
        : given;
  const factors = motion.map((_, i) => scale[i] ?? scale[0]);
  const row = [
    ...motion.map((value, i) => (factors[i] === 0 ? 0 : value / factors[i])),
    (open + closed) / 2 + (action[given.length] * (closed - open)) / 2,
  ];
  if (isSame(space, action, toActions([row], preset, hand)[0])) return row;
  const over = motion.findIndex((_, i) => Math.abs(row[i]) > (clip ?? Infinity));
  const why =
    over >= 0
      ? `its number ${over + 1} would be ${Number(row[over].toPrecision(4))}, which the preset clips to ±${clip}. Use slower demonstrations, or a preset that extends this one with "action: { clip: null }"`
      : "it moves along an axis that the preset scales by 0";
  throw new InputError(`--preset cannot give the action of ${where}: ${why}`);
}
