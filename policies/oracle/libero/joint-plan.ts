// Chooses how the hand meets a drawer, a door or a knob: a pinch of its handle, or a push with the fingers shut.

import { closingAlong } from "../../../scenes/pinches.ts";
import type { MovingPart } from "../../../scenes/scene.ts";
import { jointPose } from "../../../sim/joints.ts";
import {
  AXES,
  aboutAxis,
  add,
  at,
  compose,
  cross,
  invert,
  length,
  multiply,
  normalize,
  type Pose,
  type Quat,
  rotate,
  scale,
  subtract,
  toWorld,
  UP,
  type Vec3,
} from "../../../sim/pose.ts";
import type { JointSpec } from "../../../sim/spec.ts";
import type { World } from "../../../sim/world.ts";
import { blocksOf, enclosing, freeDistance, topOf } from "./blocks.ts";
import { bodyBlocks, crampCost, handSolids, obstacles, pointing } from "./clearance.ts";
import { type Grasp, graspsOf, pinch } from "./grasps.ts";
import { armCost, postureCost } from "./posture.ts";
import { STANDOFF } from "./travel.ts";

export interface JointPlan {
  /** The hand's pose in the part's frame. */
  hold: Pose;
  pushes: boolean;
}

export type JointedPart = MovingPart & { joint: JointSpec };

/** A hinged part whose handle is nearer to the axis than this is a knob, which is pinched in the middle. */
const KNOB_RADIUS = 0.08;
/** Radians from pointing down. */
const PULL_TILTS = [0.6, 0.8, 1, 1.15, 1.3, 1.4, 1.5];
const PUSH_TILTS = [0, 0.3, 0.6, 0.9, 1.2];
/** How far short of the middle of a handle the tool point stays. */
const SHORT_OF_HANDLE = [0, 0.004];
/** For each metre between the hand and where it should take hold. */
const MISS_COST = 30;
/** The shares of the way at which the hand must be free. */
const CHECKED = [0, 0.5, 1];
/** The fingertips reach this far below the middle of a handle, so that they do not ride over it. */
const PUSH_OVERLAP = 0.008;
const PUSH_RANGE = 0.15;

/** The part's pose at a share of its travel. */
export const partPose = (world: World, { joint }: JointedPart, share: number): Pose =>
  compose(world.state.bodies[joint.parent], jointPose(joint, share));

/** How far a point of the part, in its own frame, is from its hinge. */
export const leverOf = ({ axis, anchor }: JointSpec, point: Vec3): number =>
  length(cross(subtract(point, anchor), axis));

/** Both ways of leaning a hand that points down toward a level direction, with its fingers closing across that or in line with it. */
function leaning(toward: Vec3, tilt: number, closing: Vec3): Quat[] {
  const lean = aboutAxis(cross(toward, UP), tilt);
  return [1, -1].map((side) => multiply(lean, closingAlong(scale(closing, side), 0)));
}

/** `forward` is the level direction in which the handle is to move. */
function pulls(world: World, part: JointedPart, handle: Vec3, forward: Vec3): Grasp[] {
  const [own, { maxOpening }] = [bodyBlocks(world, part.body), world.spec.robot.gripper];
  const tilted = PULL_TILTS.flatMap((tilt) => leaning(scale(forward, -1), tilt, forward)).flatMap(
    (orientation) =>
      SHORT_OF_HANDLE.flatMap((short) => {
        const hand = at(subtract(handle, scale(rotate(orientation, AXES[2]), short)), orientation);
        return pinch(own, hand, maxOpening) ?? [];
      }),
  );
  return [...tilted, ...graspsOf(own, maxOpening, handle, [0, -0.6, 0.6, -1.1, 1.1])];
}

/** The shut hand, brought up against the part from behind: at its handle, or at its top edge. */
function pushes(world: World, part: JointedPart, handle: Vec3, forward: Vec3): Grasp[] {
  const own = bodyBlocks(world, part.body);
  const points: Vec3[] = [handle[2] - PUSH_OVERLAP, topOf(enclosing(own)) - 0.02].map((z) => [
    handle[0],
    handle[1],
    z,
  ]);
  const orientations = PUSH_TILTS.flatMap((tilt) => leaning(forward, tilt, cross(UP, forward)));
  return points.flatMap((point) =>
    orientations.flatMap((orientation) => {
      const start = at(subtract(point, scale(forward, PUSH_RANGE)), orientation);
      const gap = freeDistance(blocksOf(handSolids(0), start), own, forward, 2 * PUSH_RANGE);
      const hand = at(add(start.position, scale(forward, gap)), orientation);
      return gap < Infinity ? [{ hand, width: 0, cost: MISS_COST * Math.abs(gap - PUSH_RANGE) }] : [];
    }),
  );
}

/** The way to bring a part to the share `end` of its travel. Nothing, if the hand finds no hold. */
export function planJoint(world: World, part: JointedPart, end: number): JointPlan | undefined {
  const { body, joint } = part;
  const [frame, share, { maxOpening }] = [
    world.state.bodies[body],
    world.openShare(body),
    world.spec.robot.gripper,
  ];
  const [own, others] = [bodyBlocks(world, body), obstacles(world, [body])];
  const isKnob = joint.type === "hinge" && leverOf(joint, part.handle) < KNOB_RADIUS;
  const isPush = !isKnob && end < share;
  const [x, y] = toWorld(frame, joint.anchor);
  const handle: Vec3 = isKnob ? [x, y, topOf(enclosing(own)) - 0.02] : toWorld(frame, part.handle);
  const [aheadX, aheadY] = subtract(
    toWorld(partPose(world, part, share + 0.01 * (end - share)), part.handle),
    handle,
  );
  const candidates = isKnob
    ? graspsOf(own, maxOpening, handle)
    : (isPush ? pushes : pulls)(world, part, handle, normalize([aheadX, aheadY, 0]));

  const costed = candidates.map((grasp) => {
    const miss = isPush ? 0 : MISS_COST * length(subtract(grasp.hand.position, handle));
    return { ...grasp, cost: grasp.cost + miss + postureCost(world.state.robot.hand, grasp.hand) };
  });
  let best: { hold: Pose; cost: number } | undefined;
  for (const { hand, width, cost: least } of costed.sort((a, b) => a.cost - b.cost)) {
    if (least >= (best?.cost ?? Infinity)) break;
    const hold = compose(invert(frame), hand);
    const [back, open] = [scale(pointing(hand), -1), handSolids(isPush ? 0 : maxOpening)];
    const way = CHECKED.map((done) => compose(partPose(world, part, share + done * (end - share)), hold));
    const standoff = at(add(hand.position, scale(back, STANDOFF)), hand.orientation);
    const cost =
      least +
      postureCost(hand, way[way.length - 1]) +
      (isPush ? 0 : crampCost(open, hand, own, back, STANDOFF) / 2) +
      crampCost(open, hand, others, back, STANDOFF) +
      crampCost(open, standoff, [...own, ...others], UP, 0.2) +
      Math.max(...way.map((pose) => crampCost(handSolids(width), pose, others, UP, 0))) +
      Math.max(...way.map((pose) => armCost(world, pose, others)));
    if (cost < (best?.cost ?? Infinity)) best = { hold, cost };
  }
  return best && { hold: best.hold, pushes: isPush };
}
