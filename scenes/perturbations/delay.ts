// The perturbation `delay`: actions reach the robot some steps late.
import { type Action, type ActionSpace, actionSize } from "../../sim/robot/action-spaces.ts";
import type { RobotState } from "../../sim/spec.ts";

/** The action that keeps the robot where it is. */
export function standStill(space: ActionSpace, { hand, joints }: RobotState): Action {
  if (space === "ee_pose") return [...hand.position, ...hand.orientation, 0];
  return space === "joint_position" ? [...joints, 0] : Array(actionSize(space, joints.length)).fill(0);
}
