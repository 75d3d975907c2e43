// Finds what a URDF does not say: a home posture with the hand pointing down, and how far the hand can go and turn from it.
import { InputError } from "../../sim/errors.ts";
import { at, length, type Pose, pointingDown, rotationBetween, subtract, UP } from "../../sim/pose.ts";
import { partPoses, partSolids } from "../../sim/robot/arm-parts.ts";
import { inverseKinematics, linkPoses, toolPose } from "../../sim/robot/kinematics.ts";
import type { RobotSpec } from "../../sim/robot/spec.ts";
import { extent } from "../../sim/shapes.ts";
import { between, randomStream } from "../random.ts";

type Joints = readonly number[];
export type Posture = Pick<RobotSpec, "home" | "reach" | "yawRange">;

/** Where the hand may wait, as metres ahead of the base and over the table. The first is the Panda's. */
const HOMES = [
  [0.41, 0.24],
  [0.3, 0.24],
  [0.2, 0.21],
  [0.18, 0.14],
];
/** A home is good enough if the arm reaches this far past it. */
const ROOM_AHEAD = 0.15;
const STARTS = 40;
const IK_ROUNDS = 6;
/** Of the postures that reach a home, this many are explored. */
const EXPLORED = 4;
const [POSITION_TOLERANCE, TURN_TOLERANCE, JOINT_ROOM] = [0.002, 0.02, 0.08];
/** The heights at which the hand grasps and carries, and the least that a link then leaves over the table. */
const [LOW, HIGH, LINK_CLEARANCE] = [0.02, 0.21, 0.03];
const [REACH_STEP, MOST_REACH] = [0.02, 0.9];
/** Self-collision is not modelled, so the hand keeps out of this share of the outer reach, and this far from the base. */
const [INNER_SHARE, BASE_ROOM] = [0.36, 0.06];
const [YAW_STEP, YAW_MARGIN, MOST_YAW] = [0.1, 0.3, 2.1];

const down = (x: number, z: number, yaw = 0): Pose => at([x, 0, z], pointingDown(yaw));
const toHundredths = (value: number): number => Math.round(100 * value) / 100;

/** Joint angles near `start` that take a pose with room to spare, if there are any. */
function solve(robot: RobotSpec, pose: Pose, start: Joints, rounds = 2): Joints | undefined {
  let joints = start;
  for (let round = 0; round < rounds; round++) joints = inverseKinematics(robot, pose, joints);
  const [tool, poses] = [toolPose(robot, joints), partPoses(robot, joints)];
  const fits =
    length(subtract(tool.position, pose.position)) < POSITION_TOLERANCE &&
    length(rotationBetween(tool.orientation, pose.orientation)) < TURN_TOLERANCE &&
    robot.links.every(
      ({ lower, upper }, i) => joints[i] > lower + JOINT_ROOM && joints[i] < upper - JOINT_ROOM,
    ) &&
    // The base and the first link stand on the table, and the second begins just over it.
    partSolids(robot).every(
      (solids, i) => i < 2 || extent(solids, poses[i], UP)[0] > (i === 2 ? 0 : LINK_CLEARANCE),
    );
  return fits ? joints : undefined;
}

/** The last value up to `end` that the arm gets to in small steps from `start`. */
function follow(
  robot: RobotSpec,
  start: Joints,
  poseAt: (value: number) => Pose,
  [from, end, step]: number[],
): number {
  let [joints, value]: [Joints | undefined, number] = [start, from];
  for (; (end - value) / step > 0.5; value += step) {
    joints = solve(robot, poseAt(value + step), joints);
    if (!joints) break;
  }
  return value;
}

function explore(robot: RobotSpec, home: Joints): Posture | undefined {
  const { position } = toolPose(robot, home);
  const [x, z] = [Math.hypot(position[0], position[1]), position[2]];
  const spans = [LOW, Math.min(HIGH, z)].map((height) => {
    const start = solve(robot, down(x, height), home, IK_ROUNDS);
    const ends = [
      [0, -REACH_STEP],
      [MOST_REACH, REACH_STEP],
    ];
    return start ? ends.map((end) => follow(robot, start, (r) => down(r, height), [x, ...end])) : [x, x];
  });
  const outer = Math.min(...spans.map(([, most]) => most)) - REACH_STEP;
  const inner = Math.max(
    ...spans.map(([least]) => least + REACH_STEP),
    INNER_SHARE * outer,
    robot.base.radius + BASE_ROOM,
  );
  const [least, most] = [-1, 1].map((way) => {
    const end = follow(robot, home, (yaw) => down(x, z, yaw), [
      0,
      way * (MOST_YAW + YAW_MARGIN),
      way * YAW_STEP,
    ]);
    return toHundredths(end - way * YAW_MARGIN);
  });
  if (outer <= inner || most - least < Math.PI / 2) return undefined;
  return { home, reach: [toHundredths(inner), toHundredths(outer)], yawRange: [least, most] };
}

/** Lower is better: the elbow high and in the plane of the reach, and each joint near the middle of its range. */
function awkwardness(robot: RobotSpec, joints: Joints): number {
  const links = linkPoses(robot, joints).map(({ position: [, y, z] }) => Math.abs(y) - z);
  const strains = robot.links.map(
    ({ lower, upper }, i) => Math.abs(joints[i] - (lower + upper) / 2) / Math.PI,
  );
  return links.reduce((sum, each, i) => sum + 2 * each + strains[i] / 2, 0);
}

function homesAt(robot: RobotSpec, pose: Pose): Joints[] {
  const random = randomStream("", 0, "home");
  const starts = Array.from({ length: STARTS }, (_, n) =>
    robot.links.map(({ lower, upper }) => {
      const spread = (Math.min(Math.PI, (upper - lower) / 2) * n) / STARTS;
      return (lower + upper) / 2 + between(random, -spread, spread);
    }),
  );
  return starts
    .map((start) => solve(robot, pose, start, IK_ROUNDS))
    .filter((joints) => joints !== undefined)
    .sort((a, b) => awkwardness(robot, a) - awkwardness(robot, b))
    .filter(
      (joints, i, all) =>
        !all.slice(0, i).some((other) => other.every((angle, n) => Math.abs(angle - joints[n]) < 0.3)),
    )
    .slice(0, EXPLORED);
}

/** A turn of the hand by half a circle is as good as 10 cm of reach. */
const scoreOf = ({ reach, yawRange }: Posture): number =>
  reach[1] - reach[0] + 0.1 * Math.min(1, (yawRange[1] - yawRange[0]) / Math.PI);
/** A more awkward posture must score this much more. */
const CLEARLY_BETTER = 0.05;

/** Of the tool's two quaternions, the one with which a hand that points down reads as the Panda's does. */
function withUsualSign(robot: RobotSpec): Pose {
  const {
    position,
    orientation: [x, y, z, w],
  } = robot.tool;
  return toolPose(robot, robot.home).orientation[0] < 0 ? at(position, [-x, -y, -z, -w]) : robot.tool;
}

/** `variants` are the same arm with its tool frame either way round. `home` is the user's own, if there is one. */
export function withPosture(variants: readonly RobotSpec[], home?: Joints): RobotSpec {
  let chosen: RobotSpec | undefined;
  for (const [x, z] of HOMES) {
    let best: RobotSpec | undefined;
    const options = variants
      .flatMap((robot) => {
        if (!home) return homesAt(robot, down(x, z)).map((joints) => ({ robot, joints }));
        const joints = solve(robot, down(x, z), home, IK_ROUNDS);
        return joints ? [{ robot, joints }] : [];
      })
      .sort((a, b) => awkwardness(a.robot, a.joints) - awkwardness(b.robot, b.joints));
    for (const { robot, joints } of options) {
      const posture = explore(robot, joints);
      if (posture && (!best || scoreOf(posture) > scoreOf(best) + CLEARLY_BETTER))
        best = { ...robot, ...posture };
    }
    if (best && (!chosen || scoreOf(best) > scoreOf(chosen) - CLEARLY_BETTER)) chosen = best;
    if (chosen && chosen.reach[1] >= x + ROOM_AHEAD) break;
  }
  if (chosen) return { ...chosen, home: home ?? chosen.home, tool: withUsualSign(chosen) };
  throw new InputError(
    `${home ? "from this home, " : ""}the arm finds no way to point its hand down at the table ahead of it and turn it, with its links over the table. Check that its base stands on z = 0, that x points ahead, and that the unit is metres`,
  );
}
