// The parts of an arm that collide: its base, which is part 0, and then its links.
import { at, compose, ORIGIN, type Pose } from "../pose.ts";
import { cylinder, type Solid, type Visual } from "../shapes.ts";
import { linkPoses } from "./kinematics.ts";
import type { ArmPart, RobotSpec } from "./spec.ts";

/** A turned shape collides as the cylinder around it. Tubes and meshes do not collide. */
function solidFor({ shape, pose }: Visual): Solid[] {
  if (shape.type === "tube" || shape.type === "mesh" || shape.type === "stored") return [];
  if (shape.type !== "lathe") return [{ shape, pose }];
  const [radii, heights] = [0, 1].map((axis) => shape.profile.map((point) => point[axis]));
  const around = cylinder(Math.max(...radii), Math.min(...heights), Math.max(...heights));
  return [{ shape: around.shape, pose: compose(pose, around.pose) }];
}

export const solidsOf = ({ solids, visuals }: ArmPart): Solid[] => solids ?? visuals.flatMap(solidFor);

export const partSolids = ({ base, links }: RobotSpec): Solid[][] => [base, ...links].map(solidsOf);

/** The same robot, with a base and links that pass through everything. */
export const withoutLinkSolids = (robot: RobotSpec): RobotSpec => ({
  ...robot,
  base: { ...robot.base, solids: [] },
  links: robot.links.map((link) => ({ ...link, solids: [] })),
});

export const partPoses = (robot: RobotSpec, joints: readonly number[]): Pose[] => [
  at(ORIGIN),
  ...linkPoses(robot, joints),
];
