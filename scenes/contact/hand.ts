// What the plans in this folder ask about a hand at any angle. Placement uses the plans to prove that a goal can be met,
// and `scripted` to act.

import { add, at, compose, invert, ORIGIN, type Pose, UP } from "../../sim/pose.ts";
import { solidsOf } from "../../sim/robot/arm-parts.ts";
import { linkPoses, toolPose } from "../../sim/robot/kinematics.ts";
import type { GripperSpec, RobotSpec } from "../../sim/robot/spec.ts";
import { extent, type Solid } from "../../sim/shapes.ts";
import type { World } from "../../sim/world.ts";

/** Above anything on the table. */
const OVERHEAD = 0.4;
const HEIGHT_TOLERANCE = 0.001;

export const closedHand = ({ palm, fingers }: GripperSpec): Solid[] =>
  [palm, ...fingers].flatMap(({ solids }) => solids);

/** The last links are low over the table when the hand leans. */
const WRIST_LINKS = 3;

/** The solids of those links at some joint angles, in the hand's frame. */
export function wristSolids(robot: RobotSpec, joints: readonly number[]): Solid[] {
  const toHand = invert(toolPose(robot, joints));
  return linkPoses(robot, joints)
    .map((link, i) =>
      solidsOf(robot.links[i]).map((solid) => ({
        ...solid,
        pose: compose(toHand, compose(link, solid.pose)),
      })),
    )
    .slice(-WRIST_LINKS)
    .flat();
}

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
