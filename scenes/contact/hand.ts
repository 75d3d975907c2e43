// What the plans in this folder ask about a hand at any angle. Placement uses the plans to prove that a goal can be met,
// and `scripted` to act.
import { add, at, length, ORIGIN, type Pose, rotationBetween, subtract, UP } from "../../sim/pose.ts";
import { inverseKinematics, toolPose } from "../../sim/robot/kinematics.ts";
import type { GripperSpec, RobotSpec } from "../../sim/robot/spec.ts";
import { extent, type Solid } from "../../sim/shapes.ts";
import type { World } from "../../sim/world.ts";

/** Above anything on the table. */
const OVERHEAD = 0.4;
const HEIGHT_TOLERANCE = 0.001;
/** One call of the solver goes only part of the way from the home pose. */
const SOLVER_CALLS = 3;
const POSITION_TOLERANCE = 0.002;
const ANGLE_TOLERANCE = 0.02;
/** Radians that each joint must have to spare, since the arm will come by another path than the solver did. */
const JOINT_ROOM = 0.15;

export const closedHand = ({ palm, fingers }: GripperSpec): Solid[] =>
  [palm, ...fingers].flatMap(({ solids }) => solids);

/** How far the palm is behind the tool point. */
export const palmDepth = ({ palm }: GripperSpec): number => -extent(palm.solids, at(ORIGIN), UP)[1];

/** Whether `solids` can come straight down to a pose. */
export const canLowerTo = (
  world: World,
  solids: readonly Solid[],
  pose: Pose,
  ignored: readonly number[],
): boolean =>
  world.dropDistance(solids, at(add(pose.position, [0, 0, OVERHEAD]), pose.orientation), ignored) >
  OVERHEAD - HEIGHT_TOLERANCE;

/** The joint angles that put the hand at a pose, found from `start`. Nothing, if the arm cannot get there. */
export function jointsFor(robot: RobotSpec, pose: Pose, start = robot.home): readonly number[] | undefined {
  let joints = start;
  for (let call = 0; call < SOLVER_CALLS; call++) joints = inverseKinematics(robot, pose, joints);
  const { position, orientation } = toolPose(robot, joints);
  const isThere =
    length(subtract(position, pose.position)) < POSITION_TOLERANCE &&
    length(rotationBetween(orientation, pose.orientation)) < ANGLE_TOLERANCE;
  const hasRoom = robot.links.every(
    ({ lower, upper }, i) => joints[i] > lower + JOINT_ROOM && joints[i] < upper - JOINT_ROOM,
  );
  return isThere && hasRoom ? joints : undefined;
}
