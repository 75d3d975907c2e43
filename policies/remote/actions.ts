// Turns a server's answer into the simulator's actions.
import {
  add,
  at,
  clamp,
  compose,
  fromRotationVector,
  invert,
  multiply,
  ORIGIN,
  type Pose,
  type Quat,
  rotate,
  scale,
  subtract,
  type Vec3,
} from "../../sim/pose.ts";
import type { Action } from "../../sim/robot/action-spaces.ts";
import { fromMatrix } from "./matrices.ts";
import type { Preset } from "./preset-schema.ts";

/** The server's tool frame, in the simulator's. */
export const toolOf = ({ tool }: Pick<Preset, "tool">): Pose =>
  tool ? at(tool.offset, fromRotationVector(scale(tool.degrees, Math.PI / 180))) : at(ORIGIN);

/** A number that is not finite stays so, and fails the episode. */
const within = (value: number, most: number): number =>
  Number.isFinite(value) ? clamp(value, -most, most) : value;

function poseIn(motion: number[], { rotation }: Preset["action"]): Pose {
  if (rotation === "matrix") return fromMatrix(motion);
  const [x, y, z, i, j, k, w] = motion;
  return at([x, y, z], rotation === "axis_angle" ? fromRotationVector([i, j, k]) : [i, j, k, w]);
}

function poseTarget(motion: number[], preset: Preset): number[] {
  const { position: point, orientation: given } = poseIn(motion, preset.action);
  // A quaternion of zero stays so, and fails the episode.
  const size = Math.hypot(...given) || 1;
  const unit: Quat = [given[0] / size, given[1] / size, given[2] / size, given[3] / size];
  const position = subtract(point, preset.origin);
  if (!preset.tool) return [...position, ...given];
  const target = compose(at(position, unit), invert(toolOf(preset)));
  return [...target.position, ...target.orientation];
}

/** The shift and turn of the simulator's tool point, along the base's axes, that move the server's tool as it asks. */
function handDelta([x, y, z, i, j, k]: number[], preset: Preset, hand: Quat): number[] {
  const tool = toolOf(preset);
  const inBase = (vector: Vec3): Vec3 =>
    preset.action.frame === "tool" ? rotate(multiply(hand, tool.orientation), vector) : vector;
  const [shift, turn] = [inBase([x, y, z]), inBase([i, j, k])];
  if (!preset.tool) return [...shift, ...turn];
  const lever = rotate(hand, tool.position);
  return [...add(shift, subtract(lever, rotate(fromRotationVector(turn), lever))), ...turn];
}

/** `hand` is the orientation from which the first of the rows starts. */
export function toActions(rows: readonly (readonly number[])[], preset: Preset, hand: Quat): Action[] {
  const { space, clip, scale: factors } = preset.action;
  const { open, closed } = preset.gripper;
  let orientation = hand;
  return rows.map((row) => {
    const motion = row
      .slice(0, -1)
      .map((value, i) => within(value, clip ?? Infinity) * (factors[i] ?? factors[0]));
    const closing = (row[row.length - 1] - (open + closed) / 2) / ((closed - open) / 2);
    if (space === "ee_pose") return [...poseTarget(motion, preset), closing];
    if (space !== "ee_delta") return [...motion, closing];
    const delta = handDelta(motion, preset, orientation);
    orientation = multiply(fromRotationVector([delta[3], delta[4], delta[5]]), orientation);
    return [...delta, closing];
  });
}
