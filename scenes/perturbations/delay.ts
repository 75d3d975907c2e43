// The perturbation `delay`, which comes between the agent's choice and the robot.
import type { Action, ActionSpace } from "../../sim/robot/action-spaces.ts";
import type { RobotState } from "../../sim/spec.ts";

/** The action that keeps the robot where it is. */
export function standStill(space: ActionSpace, { hand, joints }: RobotState): Action {
  if (space === "ee_pose") return [...hand.position, ...hand.orientation, 0];
  return space === "joint_position" ? [...joints, 0] : Array(space === "ee_delta" ? 7 : 8).fill(0);
}
