// Where a destination is, and what lies in or on it.

import { jointPose } from "../sim/joints.ts";
import {
  AXES,
  aboutZ,
  add,
  at,
  compose,
  cross,
  ORIGIN,
  type Pose,
  rotate,
  scale,
  subtract,
  toLocal,
  toWorld,
  UP,
  type Vec3,
} from "../sim/pose.ts";
import { extent } from "../sim/shapes.ts";
import { TABLE, type WorldSpec } from "../sim/spec.ts";
import type { World } from "../sim/world.ts";
import { halfSizeInWorld, ON_HEIGHT, type Predicate, type Zone, zonePose } from "./libero/predicates.ts";
import {
  circle,
  depthInside,
  type Footprint,
  footprint,
  halfSize,
  outerRadius,
  reachOf,
  rectangle,
  rectangleUnder,
} from "./outline.ts";
import { type Peg, pegsOf } from "./pegs.ts";
import {
  holderOf,
  isArticulated,
  isInOrOn,
  type MovingPart,
  type Outline,
  type Region,
  type Relation,
  type SceneObject,
  type Target,
} from "./scene.ts";

/** All that the goal rules read of a world. */
export type WorldView = Pick<
  World,
  | "spec"
  | "state"
  | "controlHz"
  | "centreOfMass"
  | "velocity"
  | "openShare"
  | "fingerContacts"
  | "isTouchedByFinger"
  | "supports"
>;

/** The region that counts as in or on a destination, as it now stands. */
export interface Place {
  body: number;
  frame: Pose;
  region: Region;
  /** Whether an object must rest on the body itself, not on something that does. */
  direct: boolean;
  /** The object must reach down to the floor, not lie across the walls. */
  seated?: true;
  wholeTable?: true;
  /** The floor is the body's highest point, and an object may also rest on a lower part, as on a scale with a raised display. */
  uneven?: true;
  /** The outer edge of a plate or tray. What lies on its rim is on it, if nothing else bears it. */
  rim?: Outline;
  /** Of a rack. An object is in this place when one of them passes through its handle, and `region` only marks where they are. */
  pegs?: Peg[];
}

/** Whatever rests directly on a top face is over it, however tall it is. */
const UNBOUNDED = 10;
const LEVEL = 0.9;

/** Whichever face of a body is now on top, in a level frame. */
function topFace(object: SceneObject, spec: WorldSpec, pose: Pose): Place {
  const { solids } = spec.bodies[object.body];
  const axes = AXES.map((axis) => rotate(pose.orientation, axis));
  const side = axes.find((axis) => Math.abs(axis[2]) < Math.SQRT1_2) ?? axes[0];
  const under = rectangleUnder(solids, pose, side);
  const upright = Math.abs(axes[2][2]) > LEVEL;
  // A mat's solid goes on under the table, wider than it looks.
  const isOwnOutline = object.kind === "mat" || (upright && object.outline.type === "circle");
  const outline = isOwnOutline ? object.outline : under.outline;
  return {
    body: object.body,
    frame: under.pose,
    region: { outline, floor: extent(solids, pose, UP)[1], top: UNBOUNDED, flare: 0 },
    direct: true,
    ...(!object.inside && { uneven: true }),
  };
}

function amongPegs(object: SceneObject, spec: WorldSpec, frame: Pose): Place | undefined {
  const pegs = spec.imported || isArticulated(object) ? [] : pegsOf(spec.bodies[object.body], frame);
  if (pegs.length === 0) return undefined;
  const floor = Math.min(...pegs.map(({ root }) => toLocal(frame, root)[2]));
  const region = { outline: object.outline, floor, top: UNBOUNDED, flare: 0 };
  return { body: object.body, frame, region, direct: true, pegs };
}

/** The direction of each relation on the table, as the standard main camera sees it. */
const SIDES: Partial<Record<Relation, Vec3>> = {
  left_of: [0, -1, 0],
  right_of: [0, 1, 0],
  behind: [-1, 0, 0],
  in_front_of: [1, 0, 0],
};

/** The direction of a relation as this world's main camera sees it, unperturbed. */
export function sideOf({ frontHeading }: WorldSpec, relation: Relation): Vec3 | undefined {
  const side = SIDES[relation];
  return side && frontHeading ? rotate(aboutZ(frontHeading), side) : side;
}

/** To one side of an object means a centre this far from its edge, and no more than `SIDE_SPREAD` wide of it. */
const SIDE_RANGE = [0.01, 0.16];
const SIDE_SPREAD = 0.03;
/** Next to an object means a centre within this of its outline. */
const NEAR = 0.09;
/** That leaves no room for an object with more than this radius, whose edge may then be this far from the outline. */
const [WIDE, WIDE_GAP] = [0.06, 0.05];

/** A target as it is for one object. */
export function targetFor({ outline }: SceneObject, target: Target): Target {
  const radius = outerRadius(outline);
  return target.relation === "next_to" && radius > WIDE
    ? { ...target, wider: radius + WIDE_GAP - NEAR }
    : target;
}

const onTable = (frame: Pose, outline: Outline): Place => ({
  body: TABLE,
  frame,
  region: { outline, floor: 0, top: UNBOUNDED, flare: 0 },
  direct: true,
});

function beside(print: Footprint, side: Vec3 | undefined, wider = 0): Place {
  const [x, y] = halfSize(print.outline);
  const near = NEAR + wider;
  if (!side)
    return onTable(
      print.pose,
      print.outline.type === "circle" ? circle(x + near) : rectangle(2 * (x + near), 2 * (y + near)),
    );
  const middle = add(
    print.pose.position,
    scale(side, reachOf(print, side) + (SIDE_RANGE[0] + SIDE_RANGE[1]) / 2),
  );
  const width = 2 * (reachOf(print, cross(UP, side)) + SIDE_SPREAD);
  return onTable(
    at(middle, aboutZ(Math.atan2(side[1], side[0]))),
    rectangle(SIDE_RANGE[1] - SIDE_RANGE[0], width),
  );
}

/** The zone of an imported goal, as a level region. */
function zonePlace(zone: Zone, relation: Relation, poses: readonly Pose[]): Place {
  const pose = zonePose(zone, poses);
  const [x, y, z] = halfSizeInWorld(zone, pose);
  const [floor, top] = relation === "in" ? [-z, z] : [z, z + ON_HEIGHT];
  const region = { outline: rectangle(2 * x, 2 * y), floor, top, flare: 0 };
  return { body: zone.body, frame: at(pose.position), region, direct: false };
}

export function placeOf(
  objects: readonly SceneObject[],
  spec: WorldSpec,
  poses: readonly Pose[],
  { relation, destination, part, wider, predicate }: Target & { predicate?: Predicate },
): Place {
  if (predicate && "zone" in predicate) return zonePlace(predicate.zone, relation, poses);
  if (destination === "table") {
    const { x, y } = spec.table;
    return {
      ...onTable(at([(x[0] + x[1]) / 2, (y[0] + y[1]) / 2, 0]), rectangle(x[1] - x[0], y[1] - y[0])),
      wholeTable: true,
    };
  }
  const object = objects[destination];
  if (!isInOrOn(relation))
    return beside(footprint(object.outline, poses[object.body]), sideOf(spec, relation), wider);
  const cell = part === undefined ? undefined : object.parts?.[part];
  if (cell)
    return {
      body: holderOf(object),
      frame: compose(poses[holderOf(object)], at(cell.centre)),
      region: cell,
      direct: true,
      seated: true,
    };
  const region = relation === "in" ? object.inside : object.surface;
  if (!region)
    return amongPegs(object, spec, poses[object.body]) ?? topFace(object, spec, poses[object.body]);
  const place = { body: holderOf(object), frame: poses[holderOf(object)], region, direct: false };
  return relation === "on" ? { ...place, rim: object.outline } : place;
}

function partHandleAt({ body, handle }: MovingPart, spec: WorldSpec, base: Pose, share: number): Vec3 {
  const { joint } = spec.bodies[body];
  return toWorld(joint ? compose(base, jointPose(joint, share)) : base, handle);
}

/** Where each handle of an object at `base` is when its part is shut, and when it is open. */
export const handleEnds = ({ movingParts }: SceneObject, spec: WorldSpec, base: Pose): Vec3[] =>
  movingParts.flatMap((part) => [0, 1].map((share) => partHandleAt(part, spec, base, share)));

/** Where the first handle of an object at `base` is, at a share of its travel. Without one, it is the object's origin. */
export function handleAt(
  { movingParts: [part] }: SceneObject,
  spec: WorldSpec,
  base: Pose,
  share: number,
): Vec3 {
  return part ? partHandleAt(part, spec, base, share) : base.position;
}

/** Whether `carrier` bears the weight of `body`, directly or through others that are not `barred`. */
export function carries(
  world: WorldView,
  carrier: number,
  body: number,
  barred: readonly number[] = [],
): boolean {
  const reached = new Set([body]);
  for (const above of reached) {
    for (const below of world.supports(above)) {
      if (below === carrier) return true;
      if (below !== TABLE && !barred.includes(below)) reached.add(below);
    }
  }
  return false;
}

/** The body that both fingers squeeze, if any. */
export function graspedBody(world: WorldView): number | undefined {
  if (!world.state.robot.grasping) return undefined;
  const [left, right] = world.fingerContacts();
  return left.find((body) => body !== TABLE && right.includes(body));
}

/** Whether both fingers squeeze a body. They can squeeze several at once. */
export const isGrasped = (world: WorldView, body: number): boolean =>
  world.state.robot.grasping && world.fingerContacts().every((touched) => touched.includes(body));

export const isBuried = (world: WorldView, body: number): boolean =>
  world.spec.bodies.some((_, other) => world.supports(other).includes(body));

/** A place that reaches no further than this from its middle, such as a coaster or a cell, takes one object. */
const SMALL_PLACE = 0.05;

export const isSmall = ({ body, region }: Place): boolean =>
  body !== TABLE && Math.max(...halfSize(region.outline)) < SMALL_PLACE;

/** The body's own axis along which it is too long for the place's opening, if it is slim enough to go in along it. */
export function overlongAxis(
  { spec }: Pick<WorldView, "spec">,
  body: number,
  { region }: Place,
): Vec3 | undefined {
  const opening = 2 * (outerRadius(region.outline) + region.flare);
  const [longest, next] = AXES.map((axis) => {
    const [least, most] = extent(spec.bodies[body].solids, at(ORIGIN), axis);
    return { axis, size: most - least };
  }).sort((a, b) => b.size - a.size);
  return longest.size > opening && next.size < Math.min(opening, longest.size / 2) ? longest.axis : undefined;
}

/** The named part of an object that a point is over. */
export function cellAt(object: SceneObject, poses: readonly Pose[], point: Vec3): string | undefined {
  const { parts = {} } = object;
  return Object.keys(parts).find(
    (name) =>
      depthInside(
        parts[name].outline,
        subtract(toLocal(poses[holderOf(object)], point), parts[name].centre),
      ) >= 0,
  );
}
