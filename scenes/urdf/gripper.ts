// Turns the links past an arm's last joint into a palm and two sliding fingers, by how those links move.

import { Matrix4, Quaternion, Vector3 } from "three";
import { InputError } from "../../sim/errors.ts";
import {
  AXES,
  add,
  at,
  compose,
  cross,
  dot,
  invert,
  length,
  normalize,
  type Pose,
  rotationBetween,
  scale,
  subtract,
  toWorld,
  UP,
  type Vec3,
} from "../../sim/pose.ts";
import { FINGER_SIDES, type GripperPart, type GripperSpec } from "../../sim/robot/spec.ts";
import { spanOf } from "../../sim/shapes.ts";
import { posesFrom } from "./chain.ts";
import type { Joint, Link } from "./description.ts";
import { boxBetween, joined, type LinkShapes, moved } from "./link-shapes.ts";

/** From one end of its travel to the other, a finger turns by less than this many radians, and moves by more than this many metres. */
const [MOST_TURN, LEAST_TRAVEL] = [0.1, 0.002];
/** The tool point is this far behind the fingers' ends, as the Panda's is. */
const FINGERTIP = 0.009;
/** A finger collides as boxes. The first is its pad, which is this long, or half of the finger. */
const PAD_LENGTH = 0.025;
const PALM_CLEARANCE = 0.01;
const LEAST_GRASP_DEPTH = 0.005;

export interface FittedGripper {
  gripper: GripperSpec;
  /** In the frame of the arm's last link. */
  tool: Pose;
}

/** The parts of triangles' edges that lie between two heights. */
export function slice(corners: readonly Vec3[], low: number, high: number): Vec3[] {
  return corners.flatMap((from, i) => {
    const to = corners[i % 3 === 2 ? i - 2 : i + 1];
    const cuts = [low, high]
      .map((z) => (z - from[2]) / (to[2] - from[2]))
      .filter((share) => share > 0 && share < 1)
      .map((share) => add(from, scale(subtract(to, from), share)));
    return from[2] >= low && from[2] <= high ? [from, ...cuts] : cuts;
  });
}

export function centreOf(points: readonly Vec3[]): Vec3 {
  const [x, y, z] = AXES.map((axis) => spanOf(points, axis)).map(([least, most]) => (least + most) / 2);
  return [x, y, z];
}

/** The frame with these unit vectors as its y and z axes. */
export function frameWith(position: Vec3, y: Vec3, z: Vec3): Pose {
  const basis = new Matrix4().makeBasis(new Vector3(...cross(y, z)), new Vector3(...y), new Vector3(...z));
  const turn = new Quaternion().setFromRotationMatrix(basis).normalize();
  return at(position, [turn.x, turn.y, turn.z, turn.w]);
}

/** Of some directions and their opposites, the one nearest to `rough`. */
const nearestTo = (rough: Vec3, directions: readonly Vec3[]): Vec3 =>
  directions.flatMap((each) => [each, scale(each, -1)]).sort((a, b) => dot(b, rough) - dot(a, rough))[0];

/** In the tool's frame. Its pad is put against the middle, so that the fingers meet when they are shut. */
function fingerOf(shapes: LinkShapes, side: number): GripperPart {
  const [root, end] = spanOf(shapes.corners, UP);
  const padStart = Math.max(end - PAD_LENGTH, (root + end) / 2);
  const [pad, rest] = [
    [padStart, end],
    [root, padStart],
  ].map(([low, high]) => {
    const points = slice(shapes.corners, low, high);
    return [spanOf(points, AXES[0]), spanOf(points, [0, side, 0]), [low, high]];
  });
  const [face] = pad[1];
  const solids = [pad, rest].map(([x, across, z]) =>
    boxBetween([x, across.map((y) => side * Math.max(0, y - face)).sort((a, b) => a - b), z]),
  );
  return { solids, visuals: moved(shapes, at([0, -side * face, 0])).visuals };
}

/** How far the pad of a finger, in the tool's frame, is from the middle. */
function padDistance({ corners }: LinkShapes, side: number): number {
  const [root, end] = spanOf(corners, UP);
  return spanOf(slice(corners, Math.max(end - PAD_LENGTH, (root + end) / 2), end), [0, side, 0])[0];
}

/** `last` is the arm's last joint. A linkage's other links are fixed to the palm, half open. */
export function fitGripper(last: Joint, shapes: ReadonlyMap<Link, LinkShapes>): FittedGripper {
  const [lower, middle, upper] = [0, 0.5, 1].map((share) =>
    posesFrom(last.child, undefined, (joint) =>
      joint.type === "continuous" ? 0 : joint.lower + share * (joint.upper - joint.lower),
    ),
  );
  const parts = [...middle].flatMap(([link, pose]) => {
    const own = shapes.get(link);
    if (!own?.corners.length) return [];
    const ends = [lower, upper].map((poses) => poses.get(link) ?? pose);
    const shift = subtract(ends[1].position, ends[0].position);
    const turn = length(rotationBetween(ends[0].orientation, ends[1].orientation));
    const slides = turn < MOST_TURN && length(shift) > LEAST_TRAVEL;
    return [{ own, pose, ends, shift, slides, centre: toWorld(pose, centreOf(own.corners)) }];
  });
  const sliding = parts.filter(({ slides }) => slides);
  const pairs = sliding.flatMap((a) => sliding.map((b) => ({ a, b, apart: subtract(a.centre, b.centre) })));
  const across = ({ a, b, apart }: (typeof pairs)[number]): number =>
    Math.abs(dot(apart, normalize(a.shift))) + Math.abs(dot(apart, normalize(b.shift)));
  const [pair] = pairs.sort((p, q) => across(q) - across(p));
  if (!pair || across(pair) < 2 * LEAST_TRAVEL)
    throw new InputError(
      `no parallel gripper was found past "${last.name}": two links with shapes, which slide toward each other without turning. Add one with "gripper: FILE.urdf", "gripper: panda" or "gripper: widowx"`,
    );
  // Two fingers with joints of their own may go the same way from their lower limits.
  const [closing] = [subtract, add]
    .map((both) => both(pair.a.shift, pair.b.shift))
    .sort((p, q) => length(q) - length(p));
  const y = nearestTo(pair.apart, [normalize(closing)]);
  const between = scale(add(pair.a.centre, pair.b.centre), 0.5);
  const out = nearestTo(
    between,
    [last.axis, ...AXES].filter((axis) => Math.abs(dot(axis, y)) < 0.5),
  );
  const frame = frameWith(between, y, normalize(subtract(out, scale(y, dot(out, y)))));

  const fingersIn = (tool: Pose) =>
    FINGER_SIDES.map((side) => {
      const links = sliding.filter(({ centre }) => side * dot(subtract(centre, between), y) > 0);
      const [shut, open] = [0, 1]
        .map((end) => joined(links.map(({ own, ends }) => moved(own, compose(invert(tool), ends[end])))))
        .sort((p, q) => padDistance(p, side) - padDistance(q, side));
      return { shut, open: padDistance(open, side) };
    });
  const rough = fingersIn(frame);
  const tips = rough.flatMap(({ shut }) => shut.corners);
  const [, end] = spanOf(tips, UP);
  const [x] = centreOf(slice(tips, end - FINGERTIP, end));
  const tool = compose(frame, at([x, (rough[0].open - rough[1].open) / 2, end - FINGERTIP]));
  const palm = joined(
    parts.filter(({ slides }) => !slides).map(({ own, pose }) => moved(own, compose(invert(tool), pose))),
  );
  const [, front] = spanOf([...palm.corners, invert(tool).position], UP);
  return {
    tool,
    gripper: {
      palm: { solids: palm.solids, visuals: palm.visuals },
      fingers: fingersIn(tool).map(({ shut }, i) => fingerOf(shut, FINGER_SIDES[i])),
      maxOpening: Math.round(1e4 * (rough[0].open + rough[1].open)) / 1e4,
      fingertip: FINGERTIP,
      maxGraspDepth: Math.max(LEAST_GRASP_DEPTH, -front - PALM_CLEARANCE),
    },
  };
}
