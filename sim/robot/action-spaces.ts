import type { Pose } from "../pose.ts";

export const ACTION_SPACES = ["ee_delta", "ee_pose", "joint_position", "joint_velocity"] as const;
export type ActionSpace = (typeof ACTION_SPACES)[number];
export type Action = readonly number[];

/** Where the hand should go. The robot's controller makes an action of it, in any action space. */
export interface PoseCommand {
  hand: Pose;
  gripper: number;
}

/** How many numbers an action has. The last is always the gripper command. */
export const actionSize = (space: ActionSpace, jointCount: number): number =>
  space === "ee_delta" ? 7 : space === "ee_pose" ? 8 : jointCount + 1;

/** Gripper commands. Only the sign counts, and 0 leaves the fingers as they are. */
export const OPEN = -1;
export const CLOSE = 1;

/** Far past anything meaningful, yet small enough that no square or sum of such values overflows. */
const MAX_MAGNITUDE = 1e9;

/** What is wrong with an action, if anything is. */
export function actionFault(
  space: ActionSpace,
  jointCount: number,
  action: readonly unknown[],
): string | undefined {
  const size = actionSize(space, jointCount);
  if (action.length !== size)
    return `an ${space} action has ${size} numbers, but this one has ${action.length}`;
  const bad = action.findIndex((value) => typeof value !== "number" || !(Math.abs(value) <= MAX_MAGNITUDE));
  if (bad >= 0) return `element ${bad} of the action is ${String(action[bad])}, not a number within ±1e9`;
  if (space === "ee_pose" && Math.hypot(...(action as Action).slice(3, 7)) < 1e-6) {
    return "the action's quaternion is zero";
  }
  return undefined;
}

/** The most control steps a second. Every engine ticks at least this often. */
export const MAX_CONTROL_HZ = 200;
