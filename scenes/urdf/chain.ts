// Finds the arm in a tree of links, and where links are at given joint positions.
import { InputError, suggest } from "../../sim/errors.ts";
import { aboutAxis, at, clamp, compose, ORIGIN, type Pose, scale } from "../../sim/pose.ts";
import { type Joint, type Link, linksFrom } from "./description.ts";

/** With fewer joints, a hand that points down cannot turn. */
const [LEAST_JOINTS, MOST_JOINTS] = [5, 12];
/** A finger's linkage has at most this many joints in a row. A longer branch is an arm. */
const FINGER_JOINTS = 2;

/** A joint's position, if it is not to be at rest. */
export type Positions = (joint: Joint) => number | undefined;

const isMovable = ({ type }: Joint): boolean => type !== "fixed";

/** The first movable joints below a link. */
const nextJoints = ({ joints }: Link): Joint[] =>
  joints.flatMap((joint) => (isMovable(joint) ? [joint] : nextJoints(joint.child)));

const depthOf = (joint: Joint): number => 1 + Math.max(0, ...nextJoints(joint.child).map(depthOf));

function longestChain(link: Link): Joint[] {
  const [first, second] = nextJoints(link).sort((a, b) => depthOf(b) - depthOf(a));
  if (second && depthOf(second) > FINGER_JOINTS + 1)
    throw new InputError(
      `${second.where}: "${first.name}" and "${second.name}" each begin an arm. Choose one by the link that holds its gripper: flange: LINK`,
    );
  return !first || (second && depthOf(first) <= FINGER_JOINTS + 1)
    ? []
    : [first, ...longestChain(first.child)];
}

export function linkNamed(root: Link, name: string, key: string): Link {
  const links = linksFrom(root);
  const found = links.find((link) => link.name === name);
  if (found) return found;
  throw new InputError(
    `${key}: unknown link "${name}". ${suggest(
      name,
      links.map((link) => link.name),
    )}`,
  );
}

function chainTo(link: Link, flange: Link): Joint[] {
  const joint = link.joints.find(({ child }) => linksFrom(child).includes(flange));
  return joint ? [joint, ...chainTo(joint.child, flange)].filter(isMovable) : [];
}

/** The arm's joints from the base outward: those up to `flange`, or else up to where the fingers branch off. */
export function armJoints(root: Link, flange?: Link): Joint[] {
  const joints = flange ? chainTo(root, flange) : longestChain(root);
  for (const { name, type, lower, upper, mimic, where } of joints) {
    const fail = (message: string): never => {
      throw new InputError(`${where}: "${name}" ${message}`);
    };
    if (type !== "revolute" && type !== "continuous")
      fail(
        `is ${type}, but an arm's joints must be revolute. Make it fixed, or leave it out with "base" or "flange"`,
      );
    if (mimic) fail(`mimics "${mimic.leader.name}", but an arm's joints must each move alone`);
    if (!(upper > lower))
      fail(`has the limits ${lower} and ${upper}. Give it a <limit> with "lower" under "upper"`);
  }
  if (joints.length < LEAST_JOINTS || joints.length > MOST_JOINTS)
    throw new InputError(
      `its arm has ${joints.length} joints (${joints.map(({ name }) => name).join(", ")}), but ${LEAST_JOINTS} to ${MOST_JOINTS} are needed to point the hand down and turn it`,
    );
  return joints;
}

function positionOf(joint: Joint, given: Positions): number {
  const { mimic, lower, upper } = joint;
  if (mimic) return mimic.multiplier * positionOf(mimic.leader, given) + mimic.offset;
  return given(joint) ?? clamp(0, lower, upper);
}

/** The poses of a link and of those below it in its own frame, without what lies past the joint `until`. */
export function posesFrom(link: Link, until?: Joint, given: Positions = () => undefined): Map<Link, Pose> {
  const poses = new Map([[link, at(ORIGIN)]]);
  for (const [parent, pose] of poses)
    for (const joint of parent.joints.filter((each) => each !== until)) {
      const position = isMovable(joint) ? positionOf(joint, given) : 0;
      const motion =
        joint.type === "prismatic"
          ? at(scale(joint.axis, position))
          : at(ORIGIN, aboutAxis(joint.axis, position));
      poses.set(joint.child, compose(pose, compose(joint.origin, motion)));
    }
  return poses;
}
