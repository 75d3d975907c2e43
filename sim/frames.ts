// The frames that anything drawn moves with: the world, the arm's links, the hand, the fingers, and then the bodies.
// It runs in Node and in the browser.
import { ID } from "./camera.ts";
import { at, compose, ORIGIN, type Pose } from "./pose.ts";
import { linkPoses } from "./robot/kinematics.ts";
import { FINGER_SIDES, type RobotSpec } from "./robot/spec.ts";
import type { WorldSpec, WorldState } from "./spec.ts";

/** A fixed pose in the frame with this index. */
export interface Anchor {
  frame: number;
  pose: Pose;
}

export const WORLD_FRAME = 0;
export const linkFrame = (link: number): number => 1 + link;
export const handFrame = ({ links }: RobotSpec): number => linkFrame(links.length);
export const fingerFrame = (robot: RobotSpec, finger: number): number => handFrame(robot) + 1 + finger;
export const bodyFrame = (robot: RobotSpec, body: number): number =>
  fingerFrame(robot, FINGER_SIDES.length) + body;

export function framePoses(spec: Pick<WorldSpec, "robot">, { robot, bodies }: WorldState): Pose[] {
  const fingers = FINGER_SIDES.map((side, i) =>
    compose(robot.hand, at([0, side * (robot.fingers?.[i] ?? robot.opening / 2), 0])),
  );
  return [at(ORIGIN), ...linkPoses(spec.robot, robot.joints), robot.hand, ...fingers, ...bodies];
}

/** The value in the id image of what moves with a frame. All that stands still in the world counts as the table. */
export function frameId(robot: RobotSpec, frame: number): number {
  const body = frame - bodyFrame(robot, 0);
  return body >= 0 ? ID.firstBody + body : frame === WORLD_FRAME ? ID.table : ID.robot;
}
