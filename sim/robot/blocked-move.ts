// What is left of a commanded move when something is in the arm's way.
import { AXES, displace, length, ORIGIN, rotationBetween, scale, subtract } from "../pose.ts";
import type { ActionSpace } from "./action-spaces.ts";
import { inverseKinematics, toolPose } from "./kinematics.ts";
import type { RobotSpec } from "./spec.ts";

type Joints = readonly number[];
type IsClear = (joints: Joints) => boolean;

/** A move is tested at points this far apart at most, in metres: less than a link is thick. */
export const TEST_SPACING = 0.02;
/** The stretch with the obstacle is then halved this often, to about half a millimetre. */
const HALVINGS = 5;
/** How far a link's solids may reach past the next joint, in metres. */
const OVERHANG = 0.1;
/** In metres or radians. A smaller part of a move is not tried. */
const NEGLIGIBLE = 1e-5;

const between = (from: Joints, to: Joints, share: number): number[] =>
  from.map((angle, i) => angle + share * (to[i] - angle));

/** Joint angles along a move, between which no point of the arm travels further than `spacing`. The last is `to`. */
export function waypoints({ links }: RobotSpec, from: Joints, to: Joints, spacing: number): Joints[] {
  let [lever, travel] = [OVERHANG, 0];
  for (let i = links.length - 1; i >= 0; i--) {
    travel += lever * Math.abs(to[i] - from[i]);
    lever += length(links[i].origin.position);
  }
  const count = Math.max(1, Math.ceil(travel / spacing));
  return Array.from({ length: count }, (_, i) => (i === count - 1 ? to : between(from, to, (i + 1) / count)));
}

/** The last clear point on the straight way, which is `to` itself if all of the way is clear. */
function furthest(robot: RobotSpec, from: Joints, to: Joints, isClear: IsClear): Joints {
  let clear = from;
  for (let blocked of waypoints(robot, from, to, TEST_SPACING)) {
    if (isClear(blocked)) {
      clear = blocked;
      continue;
    }
    for (let i = 0; i < HALVINGS; i++) {
      const middle = between(clear, blocked, 0.5);
      if (isClear(middle)) clear = middle;
      else blocked = middle;
    }
    break;
  }
  return clear;
}

/** The rest of a move in independent parts: each joint's turn, or the hand's shift along each axis and its turn. */
function partsOf(
  robot: RobotSpec,
  space: ActionSpace,
  from: Joints,
  to: Joints,
): ((start: Joints) => Joints)[] {
  if (space === "joint_position" || space === "joint_velocity")
    return to.flatMap((angle, i) =>
      Math.abs(angle - from[i]) > NEGLIGIBLE ? [(start: Joints) => start.with(i, angle)] : [],
    );
  const [here, there] = [toolPose(robot, from), toolPose(robot, to)];
  const shift = subtract(there.position, here.position);
  return [
    ...AXES.map((axis, i) => [scale(axis, shift[i]), ORIGIN]),
    [ORIGIN, rotationBetween(here.orientation, there.orientation)],
  ]
    .filter(([along, about]) => length(along) + length(about) > NEGLIGIBLE)
    .map(
      ([along, about]) =>
        (start: Joints) =>
          inverseKinematics(robot, displace(toolPose(robot, start), along, about), start),
    );
}

/**
 * Goes as far as the way is clear, and then on with each part of the move that still is. So a link slides along a
 * surface that it meets at an angle, and the arm makes no motion that it was not told to.
 */
export function clearPartOf(
  robot: RobotSpec,
  space: ActionSpace,
  from: Joints,
  to: Joints,
  isClear: IsClear,
): Joints {
  const stop = furthest(robot, from, to, isClear);
  if (stop === to) return to;
  return partsOf(robot, space, stop, to).reduce(
    (joints, part) => furthest(robot, joints, part(joints), isClear),
    stop,
  );
}
