// A preset is read before any task is, so what depends on the robot is checked here.
import { PANDA } from "../../sim/robot/panda.ts";
import type { RobotSpec } from "../../sim/robot/spec.ts";
import { actionWidth, type Preset } from "./preset-schema.ts";

const isSameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** Why a preset cannot drive a robot, if it cannot. */
export function whyNotFor({ robot: madeFor, action, state }: Preset, robot: RobotSpec): string | undefined {
  const { name } = robot;
  if (madeFor && !isSameName(madeFor, name))
    return `its preset is for the robot ${madeFor}, but the task has ${name}. Choose that robot with --setup or, if the policy does know ${name}, give it a preset with "robot: ${name}"`;
  const motion = actionWidth(action, robot) - 1;
  if (![1, motion].includes(action.scale.length))
    return `its preset's action.scale has ${action.scale.length} numbers, but ${action.space} on the robot ${name} needs one, or ${motion}`;
  if (name !== PANDA.name && Object.values(state).flat().includes("flange_joints"))
    return `its preset sends flange_joints, which only the panda has. Send joints for ${name}`;
  return undefined;
}
