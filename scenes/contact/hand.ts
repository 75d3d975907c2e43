// What the plans in this folder ask about a hand at any angle. Placement uses the plans to prove that a goal can be met,
// and `scripted` to act.
import { add, at, ORIGIN, type Pose, UP } from "../../sim/pose.ts";
import type { GripperSpec } from "../../sim/robot/spec.ts";
import { extent, type Solid } from "../../sim/shapes.ts";
import type { World } from "../../sim/world.ts";

/** Above anything on the table. */
const OVERHEAD = 0.4;
const HEIGHT_TOLERANCE = 0.001;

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
