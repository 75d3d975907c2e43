// Plans how to stand up a lying object. The hand takes it leaning one way, and sets it down leaning the other.
import { openWorld } from "../../sim/open-world.ts";
import {
  aboutAxis,
  aboutZ,
  add,
  at,
  compose,
  cross,
  DEGREE,
  dot,
  invert,
  multiply,
  normalize,
  type Pose,
  pointingDown,
  rotate,
  scale,
  UP,
  type Vec3,
} from "../../sim/pose.ts";
import { extent } from "../../sim/shapes.ts";
import type { World } from "../../sim/world.ts";
import { maxGraspWidth, openHand } from "../grasp.ts";
import { isLying, rotationToUp } from "../lying.ts";
import { canLowerTo, palmDepth, wristSolids } from "./hand.ts";
import { type Posture, rehearseReach } from "./paths.ts";

/** How far the hand leans at the grasp. The rest of the right angle is its lean at the release. */
const LEANS = [45, 30, 60, 20].map((degrees) => degrees * DEGREE);
/** Turns about the vertical on the way, for where the wrist cannot lean the other way on the spot. */
const SWINGS = [0, 30, -30, 60, -60, 90, -90, 120, -120].map((degrees) => degrees * DEGREE);
/** Metres between the palm and the object, and around the hand. */
const PALM_GAP = 0.004;
const HAND_MARGIN = 0.003;
/** The object is let go this far above where it will stand. */
const DROP = 0.002;
/** A plan that leaves each joint this many radians to spare is good enough to end the search. */
const JOINT_ROOM = 0.15;

export interface Righting {
  grasp: Pose;
  release: Pose;
  /** The arm has room to spare all the way. */
  isSure: boolean;
}

/** The grasps of a lying body with the hand leaning toward its top, as near to its centre of mass as the palm allows. */
function leaningGrasps(world: World, body: number, along: Vec3, lean: number): Pose[] {
  const { robot, bodies } = world.spec;
  const [{ solids }, pose, centre] = [bodies[body], world.state.bodies[body], world.centreOfMass(body)];
  const across = cross(UP, along);
  const [least, most] = extent(solids, pose, across);
  const tilt = aboutAxis(across, lean);
  const toPalm = rotate(tilt, UP);
  const overlap = extent(solids, pose, toPalm)[1] - dot(centre, toPalm) - palmDepth(robot.gripper) + PALM_GAP;
  const position = add(
    add(centre, scale(along, Math.max(0, overlap) / Math.sin(lean))),
    scale(across, (least + most) / 2 - dot(centre, across)),
  );
  const heading = Math.atan2(along[1], along[0]);
  return [heading, heading + Math.PI].map((yaw) => at(position, multiply(tilt, pointingDown(yaw))));
}

/** Where the hand lets go of a body that it holds at `inHand`, so that it stands on `spot`. `hand` gives the rough angle. */
export function releasePose(
  world: World,
  body: number,
  inHand: Pose,
  hand: Pose["orientation"],
  spot: Vec3,
): Pose {
  const rough = multiply(hand, inHand.orientation);
  const upright = multiply(rotationToUp(rotate(rough, UP)), rough);
  const [bottom] = extent(world.spec.bodies[body].solids, at([0, 0, 0], upright), UP);
  return compose(at(add(spot, [0, 0, DROP - bottom]), upright), invert(inHand));
}

/** Where a lying body will stand: under its middle, on whatever it lies on. */
export function standingSpot(world: World, body: number): Vec3 {
  const pose = world.state.bodies[body];
  return [pose.position[0], pose.position[1], extent(world.spec.bodies[body].solids, pose, UP)[0]];
}

/** Whether the fingers do not go around a lying body, as they must to stand it up. */
export function isTooWideToStand({ spec, state }: World, body: number): boolean {
  const pose = state.bodies[body];
  const across = normalize(cross(UP, rotate(pose.orientation, UP)));
  const [least, most] = extent(spec.bodies[body].solids, pose, across);
  return isLying(pose) && most - least > maxGraspWidth(spec.robot.gripper);
}

/** Nothing, if it does not lie, is too wide, or leaves the hand no room. */
export function planRighting(world: World, body: number): Righting | undefined {
  if (!isLying(world.state.bodies[body]) || isTooWideToStand(world, body)) return undefined;
  const { robot } = world.spec;
  const pose = world.state.bodies[body];
  const [x, y] = rotate(pose.orientation, UP);
  const along = normalize([x, y, 0]);
  const hand = openHand(robot.gripper, HAND_MARGIN);
  const spot = standingSpot(world, body);
  const reach = (from: readonly number[], to: Pose): Posture | undefined => {
    const posture = canLowerTo(world, hand, to, [body]) && rehearseReach(robot, from, to);
    return posture && canLowerTo(world, wristSolids(robot, posture.joints), to, [body]) ? posture : undefined;
  };
  const grasps = LEANS.flatMap((lean) => leaningGrasps(world, body, along, lean)).flatMap((grasp) => {
    const posture = reach(world.state.robot.joints, grasp);
    return posture ? [{ grasp, posture }] : [];
  });
  let best: (Righting & { room: number }) | undefined;
  for (const swing of SWINGS) {
    const turn = multiply(aboutZ(swing), aboutAxis(cross(UP, along), -Math.PI / 2));
    for (const { grasp, posture } of grasps) {
      const inHand = compose(invert(grasp), pose);
      const release = releasePose(world, body, inHand, multiply(turn, grasp.orientation), spot);
      const after = reach(posture.joints, release);
      const room = after ? Math.min(posture.room, after.room) : -Infinity;
      if (room >= JOINT_ROOM) return { grasp, release, isSure: true };
      if (room > (best?.room ?? -Infinity)) best = { grasp, release, isSure: false, room };
    }
  }
  return best;
}

/** Whether a lying body can be stood up with room to spare, both now and once the `others` stand. */
export function isEasyToStand(world: World, body: number, others: readonly number[]): boolean {
  if (!planRighting(world, body)?.isSure) return false;
  if (others.length === 0) return true;
  const bodies = world.spec.bodies.map((each, i) => {
    if (!others.includes(i)) return { ...each, pose: world.state.bodies[i] };
    const [bottom] = extent(each.solids, at([0, 0, 0]), UP);
    return { ...each, pose: at(add(standingSpot(world, i), [0, 0, -bottom])) };
  });
  const later = openWorld({ ...world.spec, bodies });
  try {
    return planRighting(later, body)?.isSure === true;
  } finally {
    later.free();
  }
}
