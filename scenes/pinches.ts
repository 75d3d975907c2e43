// Finds where a gripper can pinch a part of a body, such as a rim or a handle, from the body's solids alone.

import {
  AXES,
  aboutAxis,
  add,
  at,
  clamp,
  compose,
  conjugate,
  cross,
  dot,
  fromRotationVector,
  invert,
  length,
  multiply,
  NO_ROTATION,
  normalize,
  ORIGIN,
  type Pose,
  pointingDown,
  type Quat,
  rotate,
  scale,
  subtract,
  toLocal,
  toWorld,
  UP,
  type Vec3,
} from "../sim/pose.ts";
import type { GripperSpec } from "../sim/robot/spec.ts";
import { extent, type Solid } from "../sim/shapes.ts";
import { type RayCaster, rayCaster } from "./rays.ts";

export interface Pinch {
  hand: Pose;
  /** Between the fingers, once they have closed. */
  width: number;
  /** How insecure it is, on the scale of a radian of turning. */
  cost: number;
}

/** The open fingers are at least this much further apart than an object is wide. */
const WIDTH_CLEARANCE = 0.006;
/** Level lines are cast through the body at this many headings, and this many metres apart. */
const HEADINGS = 12;
const LINE_SPACING = 0.006;
/** Of the pinches at one heading that are this near to each other, only the best is kept. */
const NEIGHBOURHOOD = 0.022;
/** Cosines. The two faces are about parallel, and a line meets them about squarely, seen from above. */
const LEAST_PARALLEL = Math.cos(0.45);
const LEAST_SQUARE = Math.cos(0.2);
/** A wall that leans further than this sine, as a plate's rim does, slides out of the fingers. */
const STEEPEST_LEAN = 0.7;
/** The hand leans with a wall. Where the table leaves no room for that, it can lean by less. */
const LEAN_SHARES = [1, 0.5, 0];
/** A finger's pad is probed in rows this far apart, and has to cover the least length. */
const ROW_SPACING = 0.003;
const LEAST_COVER = 0.009;
const MOST_PAD_HALF_WIDTH = 0.006;
/** Costs for each metre: of pad that covers nothing, and of mean gap between a pad and the body. */
const SHALLOW_COST = 40;
const GAP_COST = 200;
/** And of the weight's lever: about the line between the fingers, which friction alone resists, and along it. */
const TWIST_COST = 30;
const LEVER_COST = 5;
/** Pinches are found anew once a body has tipped by about this many radians. */
const TIP_STEP = 0.125;

export const maxGraspWidth = ({ maxOpening }: GripperSpec): number => maxOpening - WIDTH_CLEARANCE;

/** The orientation with the fingers closing along a unit vector, pointing as far down as that allows, and then pitched about it. */
export function closingAlong(direction: Vec3, pitch: number): Quat {
  const level = pointingDown(Math.atan2(direction[0], -direction[1]));
  const roll = aboutAxis(AXES[0], -Math.asin(clamp(direction[2], -1, 1)));
  return multiply(multiply(level, roll), aboutAxis(AXES[1], pitch));
}

/** The least rotation that takes one unit vector to another. */
export function turnOnto(from: Vec3, to: Vec3): Quat {
  const normal = cross(from, to);
  const [sine, cosine] = [length(normal), dot(from, to)];
  if (sine > 1e-9) return fromRotationVector(scale(normal, Math.atan2(sine, cosine) / sine));
  if (cosine > 0) return NO_ROTATION;
  return aboutAxis(normalize(cross(from, Math.abs(from[0]) < 0.9 ? AXES[0] : AXES[1])), Math.PI);
}

/** A body in a frame whose z is up and whose origin is its centre of mass, and the gripper that is to take it. */
interface Subject {
  cast: RayCaster;
  gripper: GripperSpec;
  padHalfWidth: number;
}

/** The pinch that results when the open fingers close from `hand`. Nothing, if they or the palm cannot get there, or grip too little. */
function closeFingers({ cast, gripper, padHalfWidth }: Subject, hand: Pose): Pinch | undefined {
  const { fingertip, maxGraspDepth, maxOpening } = gripper;
  const across = rotate(hand.orientation, AXES[1]);
  const reach = maxGraspWidth(gripper) / 2;
  const rows: [number, number][] = [];
  // The first row is just behind the pad, where there must be nothing.
  for (let z = -maxGraspDepth - ROW_SPACING / 2; z < fingertip; z += ROW_SPACING) {
    for (const x of [-padHalfWidth, padHalfWidth]) {
      const between = cast(toWorld(hand, [x, 0, z]), across).filter(
        ({ from, to }) => to > -maxOpening / 2 && from < maxOpening / 2,
      );
      if (between.length === 0) continue;
      const [from, to] = [between[0].from, between[between.length - 1].to];
      // With two walls between the fingers, it is the whole body that they would span.
      if (z < -maxGraspDepth || between.length > 1 || from < -reach || to > reach) return undefined;
      rows.push([from, to]);
    }
  }
  const cover = (rows.length * ROW_SPACING) / 2;
  if (cover < LEAST_COVER) return undefined;
  const [least, most] = [Math.min(...rows.map(([from]) => from)), Math.max(...rows.map(([, to]) => to))];
  const gap = most - least - rows.reduce((sum, [from, to]) => sum + to - from, 0) / rows.length;
  const centred = at(add(hand.position, scale(across, (least + most) / 2)), hand.orientation);
  const [twist, lever] = toLocal(centred, ORIGIN).map(Math.abs);
  const shallow = fingertip + maxGraspDepth - cover;
  return {
    hand: centred,
    width: most - least,
    cost: SHALLOW_COST * shallow + GAP_COST * gap + TWIST_COST * twist + LEVER_COST * lever,
  };
}

/** Points in the middle of the thin parts that a level line crosses squarely, with the direction across each. */
function thinParts({ cast, gripper }: Subject, origin: Vec3, direction: Vec3): [Vec3, Vec3][] {
  return cast(origin, direction).flatMap(({ from, to, fromNormal, toNormal }): [Vec3, Vec3][] => {
    if (to - from > maxGraspWidth(gripper) || -dot(fromNormal, toNormal) < LEAST_PARALLEL) return [];
    const across = normalize(subtract(toNormal, fromNormal));
    const isSquare = dot(across, direction) > LEAST_SQUARE * Math.hypot(across[0], across[1]);
    return isSquare && Math.abs(across[2]) < STEEPEST_LEAN
      ? [[add(origin, scale(direction, (from + to) / 2)), across]]
      : [];
  });
}

/** Multiples of the lines' spacing within a range. */
function gridWithin([least, most]: [number, number]): number[] {
  const first = Math.ceil(least / LINE_SPACING);
  return Array.from(
    { length: Math.floor(most / LINE_SPACING) - first + 1 },
    (_, i) => (first + i) * LINE_SPACING,
  );
}

function findPinches(solids: readonly Solid[], gripper: GripperSpec): Pinch[] {
  const [least, most] = extent(gripper.fingers[0].solids, at(ORIGIN), AXES[0]);
  const padHalfWidth = Math.min(MOST_PAD_HALF_WIDTH, 0.3 * (most - least));
  const subject = { cast: rayCaster(solids), gripper, padHalfWidth };
  const heights = gridWithin(extent(solids, at(ORIGIN), UP));
  return Array.from({ length: HEADINGS }, (_, i) => (i * Math.PI) / HEADINGS).flatMap((heading) => {
    const direction: Vec3 = [Math.cos(heading), Math.sin(heading), 0];
    const aside = cross(UP, direction);
    const parts = gridWithin(extent(solids, at(ORIGIN), aside)).flatMap((offset) =>
      heights.flatMap((z) => thinParts(subject, add(scale(aside, offset), [0, 0, z]), direction)),
    );
    return LEAN_SHARES.flatMap((share) => {
      const found = parts.flatMap(([point, [x, y, z]]) => {
        if (share < 1 && Math.abs(z) < TIP_STEP) return [];
        return closeFingers(subject, at(point, closingAlong(normalize([x, y, share * z]), 0))) ?? [];
      });
      const kept: Pinch[] = [];
      for (const pinch of found.sort((a, b) => a.cost - b.cost)) {
        const isNear = ({ hand }: Pinch): boolean =>
          length(subtract(hand.position, pinch.hand.position)) < NEIGHBOURHOOD;
        if (!kept.some(isNear)) kept.push(pinch);
      }
      return kept;
    });
  });
}

const known = new WeakMap<readonly Solid[], Map<string, Pinch[]>>();

/**
 * The pinches from above of a body at `pose`, in the world. Obstacles are not looked at. The search is slow, so it is done
 * once for each way up. It sees only rounded values, so that no result depends on which episode came first.
 */
export function pinchesOf(solids: readonly Solid[], pose: Pose, centre: Vec3, gripper: GripperSpec): Pinch[] {
  const rounded = ([x, y, z]: Vec3, step: number): Vec3 => [
    step * Math.round(x / step) + 0,
    step * Math.round(y / step) + 0,
    step * Math.round(z / step) + 0,
  ];
  const up = rounded(rotate(conjugate(pose.orientation), UP), TIP_STEP);
  const level = at(rounded(toLocal(pose, centre), 0.001), turnOnto(UP, normalize(up)));
  const key = JSON.stringify([level, gripper.fingers[0].solids, { ...gripper, palm: 0, fingers: 0 }]);
  const found = known.get(solids) ?? new Map<string, Pinch[]>();
  const pinches =
    found.get(key) ??
    findPinches(
      solids.map((solid) => ({ ...solid, pose: compose(invert(level), solid.pose) })),
      gripper,
    );
  known.set(solids, found.set(key, pinches));
  const frame = compose(pose, level);
  return pinches.map((pinch) => ({ ...pinch, hand: compose(frame, pinch.hand) }));
}
