// The numbers that a preset can send of the robot's state.
import {
  add,
  at,
  clamp,
  compose,
  length,
  multiply,
  type Pose,
  type Quat,
  scale,
  type Vec3,
} from "../../sim/pose.ts";
import { inverseKinematics, restingState } from "../../sim/robot/kinematics.ts";
import { FLANGE_OFFSET } from "../../sim/robot/panda-visuals.ts";
import type { RobotSpec } from "../../sim/robot/spec.ts";
import type { RobotState } from "../../sim/spec.ts";
import { toolOf } from "./actions.ts";
import { toMatrix } from "./matrices.ts";
import type { Preset, Quantity } from "./preset-schema.ts";

/**
 * As robosuite gives it: the angle runs from 0 to 2 pi, so it does not jump around a hand that points down.
 * In an imported world the quaternion already has robosuite's sign.
 */
export function axisAngle(hand: Quat, tool: Quat, keepsSign = false): Vec3 {
  const [x, y, z, w] = multiply(hand, tool);
  const sine = length([x, y, z]);
  const sign = hand[0] < 0 && !keepsSign ? -1 : 1;
  return scale([x, y, z], sine === 0 ? 0 : (2 * sign * Math.atan2(sine, sign * w)) / sine);
}

/** The first two rows of the rotation, after GR00T's change of axes for DROID: its x, y and z are the tool's -y, z and -x. */
function gr00tRotation(pose: Pose): number[] {
  const matrix = toMatrix(pose);
  return [0, 4].flatMap((row) => [-matrix[row + 1], matrix[row + 2], -matrix[row]]);
}

/** Each is worked out when it is asked for. */
export function quantitiesOf(
  { hand, joints, opening, fingers = [opening / 2, opening / 2], gripper }: RobotState,
  robot: RobotSpec,
  preset: Pick<Preset, "tool" | "origin" | "imported">,
): Record<Quantity, () => readonly number[]> {
  const tool = toolOf(preset);
  const inBase = compose(hand, tool);
  const pose = at(add(inBase.position, preset.origin), inBase.orientation);
  const turn = axisAngle(hand.orientation, tool.orientation, preset.imported !== undefined);
  const closure = clamp(1 - opening / robot.gripper.maxOpening, 0, 1);
  return {
    position: () => pose.position,
    "position.x": () => [pose.position[0]],
    "position.y": () => [pose.position[1]],
    "position.z": () => [pose.position[2]],
    orientation: () => pose.orientation,
    axis_angle: () => turn,
    "axis_angle.x": () => [turn[0]],
    "axis_angle.y": () => [turn[1]],
    "axis_angle.z": () => [turn[2]],
    matrix: () => toMatrix(pose),
    gr00t_rot6d: () => gr00tRotation(pose),
    joints: () => joints,
    flange_joints: () => inverseKinematics({ ...robot, tool: at([0, 0, FLANGE_OFFSET]) }, inBase, joints),
    fingers: () => [fingers[0], -fingers[1]],
    opening: () => [opening],
    closure: () => [closure],
    openness: () => [1 - closure],
    gripper: () => [gripper],
  };
}

/** How many numbers the quantities have together. */
export function stateWidth(names: readonly Quantity[], robot: RobotSpec): number {
  const known = quantitiesOf(restingState(robot, robot.home), robot, { origin: [0, 0, 0] });
  return names.flatMap((name) => known[name]()).length;
}
