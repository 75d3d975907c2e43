// Plans how to push an object to a spot: the hand's pose behind it, and a route past the other objects.

import {
  AXES,
  aboutAxis,
  aboutZ,
  add,
  at,
  cross,
  dot,
  length,
  multiply,
  normalize,
  ORIGIN,
  type Pose,
  pointingDown,
  type Quat,
  scale,
  subtract,
  UP,
  type Vec3,
  wrap,
} from "../../sim/pose.ts";
import { extent } from "../../sim/shapes.ts";
import type { World } from "../../sim/world.ts";
import { distanceTo, type Footprint, footprint, gapBetween, outerRadius, rectangle } from "../outline.ts";
import { occupiedArea } from "../placement/arrange.ts";
import { FLAT_HEIGHT } from "../placement/free-spot.ts";
import { inReach } from "../placement/workspace.ts";
import { bodiesOf, type SceneObject } from "../scene.ts";
import { palmDepth } from "./hand.ts";
import { rehearse, rehearseReach } from "./paths.ts";

/** The fingertips stay this far above what the object slides on. */
const TIP_HEIGHT = 0.005;
/** Behind an object that is taller than the fingers are long, the hand leans back until the palm is this far behind the fingertips. */
const PALM_GAP = 0.004;
const LEANS = [0, 0.15, 0.3, 0.45, 0.6];
const MOST_LEAN = 0.75;
/** The hand comes down this far behind the object. */
export const RUN_UP = 0.015;
/** Metres kept between other objects and the pushed one or the hand. A pushed object wanders, so less is a last resort. */
const CLEARANCE = 0.02;
const LEAST_CLEARANCE = 0.002;
const SAMPLE_SPACING = 0.02;
/** Where no straight push is free, the route bends: at these shares of the way, and this far to one side. */
const BEND_SHARES = [0.5, 0, 1];
const BEND_OFFSETS = [0.06, -0.06, 0.12, -0.12, 0.18, -0.18, 0.24, -0.24];

export const level = ([x, y]: Vec3): Vec3 => [x, y, 0];

function leanFor(world: World, body: number): number {
  const { gripper } = world.spec.robot;
  const [bottom, top] = extent(world.spec.bodies[body].solids, world.state.bodies[body], UP);
  if (top - bottom <= palmDepth(gripper) + gripper.fingertip) return 0;
  const fingers = gripper.fingers.flatMap(({ solids }) => solids);
  const isClear = (lean: number): boolean => {
    const hand = at(ORIGIN, multiply(aboutAxis(AXES[1], -lean), pointingDown(0)));
    return extent(gripper.palm.solids, hand, AXES[0])[1] + PALM_GAP < extent(fingers, hand, AXES[0])[1];
  };
  return LEANS.find(isClear) ?? MOST_LEAN;
}

/** The closed hand's orientation for a push in a level direction. Both fingers touch the object, side by side. */
export function pushOrientation(world: World, body: number, direction: Vec3): Quat {
  const [x, y] = world.centreOfMass(body);
  const { yawRange } = world.spec.robot;
  const middle = Math.atan2(y, x) + (yawRange[0] + yawRange[1]) / 2;
  const yaw = middle + wrap(Math.atan2(direction[1], direction[0]) - middle, Math.PI);
  return multiply(aboutAxis(cross(UP, direction), -leanFor(world, body)), pointingDown(yaw));
}

/** The hand's pose with its fingertips just touching a body from behind, in line with its centre of mass. */
export function pushPose(world: World, body: number, direction: Vec3, orientation: Quat): Pose {
  const [{ solids }, pose] = [world.spec.bodies[body], world.state.bodies[body]];
  const fingers = world.spec.robot.gripper.fingers.flatMap((finger) => finger.solids);
  const centre = level(world.centreOfMass(body));
  const behind = dot(centre, direction) - extent(solids, pose, direction)[0];
  const ahead = extent(fingers, at(ORIGIN, orientation), direction)[1];
  const height = extent(solids, pose, UP)[0] + TIP_HEIGHT - extent(fingers, at(ORIGIN, orientation), UP)[0];
  return at(add(subtract(centre, scale(direction, behind + ahead)), [0, 0, height]), orientation);
}

/** The area under solids that have an orientation, as a function of their position. It faces in a level direction. */
function areaUnder(
  solids: Parameters<typeof extent>[0],
  orientation: Quat,
  direction: Vec3,
): (position: Vec3) => Footprint {
  const [along, across] = [direction, cross(UP, direction)].map((axis) =>
    extent(solids, at(ORIGIN, orientation), axis),
  );
  const outline = rectangle(along[1] - along[0], across[1] - across[0]);
  const heading = aboutZ(Math.atan2(direction[1], direction[0]));
  return (position) =>
    footprint(outline, at(add(position, scale(direction, (along[0] + along[1]) / 2)), heading));
}

/** Whether the object and the hand behind it can go straight from one point to another. */
function isFree(
  world: World,
  objects: readonly SceneObject[],
  moved: SceneObject,
  from: Vec3,
  to: Vec3,
  clearance: number,
): boolean {
  const { spec, state } = world;
  const { gripper } = spec.robot;
  const heightOf = (body: number, end: 0 | 1): number =>
    extent(spec.bodies[body].solids, state.bodies[body], UP)[end];
  const floor = heightOf(moved.body, 0);
  const obstacles = objects
    .filter((other) => other !== moved && !world.supports(other.body).includes(moved.body))
    .map((other) => ({
      area: occupiedArea(other, spec, state.bodies[other.body]),
      top: Math.max(...bodiesOf(other).map((body) => heightOf(body, 1))),
    }))
    .filter(({ top }) => top > floor + FLAT_HEIGHT);
  const distance = length(subtract(to, from));
  const direction = distance > 0 ? normalize(subtract(to, from)) : AXES[0];
  const orientation = pushOrientation(world, moved.body, direction);
  const radius = outerRadius(occupiedArea(moved, spec, state.bodies[moved.body]).outline);
  const touch = pushPose(world, moved.body, direction, orientation);
  const offset = subtract(touch.position, level(world.centreOfMass(moved.body)));
  const hand = [gripper.palm.solids, gripper.fingers.flatMap(({ solids }) => solids)].map((solids) => ({
    areaAt: areaUnder(solids, orientation, direction),
    bottom: extent(solids, touch, UP)[0],
  }));
  const samples = Math.ceil((distance + RUN_UP) / SAMPLE_SPACING);
  const isClear = Array.from(
    { length: samples + 1 },
    (_, i) => ((distance + RUN_UP) * i) / samples - RUN_UP,
  ).every((gone) => {
    const centre = add(from, scale(direction, gone));
    const tool = add(centre, offset);
    return (
      inReach(spec.robot, tool) &&
      obstacles.every(
        ({ area, top }) =>
          // It may start nearer to a neighbour than it should pass one.
          (gone <= 0 || distanceTo(area, centre) >= Math.min(radius + clearance, distanceTo(area, from))) &&
          hand.every(
            ({ areaAt, bottom }) => top < bottom - FLAT_HEIGHT || gapBetween(area, areaAt(tool)) > clearance,
          ),
      )
    );
  });
  if (!isClear || leanFor(world, moved.body) === 0) return isClear;
  // `inReach` is for an upright hand.
  const [first, last] = [subtract(from, scale(direction, RUN_UP)), to].map((centre) =>
    at(add(centre, offset), orientation),
  );
  const behind = rehearseReach(spec.robot, spec.robot.home, first);
  return behind !== undefined && rehearse(spec.robot, behind.joints, [last]) !== undefined;
}

/** The bends of the routes from one point to another that have this many, the shorter first. */
function bendsBetween(from: Vec3, to: Vec3, count: 0 | 1 | 2): Vec3[][] {
  const way = subtract(to, from);
  const side = cross(UP, length(way) > 0 ? normalize(way) : AXES[0]);
  const bend = (share: number, offset: number): Vec3 =>
    add(add(from, scale(way, share)), scale(side, offset));
  if (count === 0) return [[]];
  return BEND_OFFSETS.flatMap((offset): Vec3[][] =>
    count === 1 ? BEND_SHARES.map((share) => [bend(share, offset)]) : [[bend(0, offset), bend(1, offset)]],
  );
}

function findRoute(
  world: World,
  objects: readonly SceneObject[],
  moved: SceneObject,
  spot: Vec3,
  { bends, clearance }: { bends: (0 | 1 | 2)[]; clearance: number },
): Vec3[] | undefined {
  const [from, to] = [level(world.centreOfMass(moved.body)), level(spot)];
  return bends
    .flatMap((count) => bendsBetween(from, to, count))
    .map((points) => [...points, to])
    .find((route) =>
      route.every((end, i) => isFree(world, objects, moved, route[i - 1] ?? from, end, clearance)),
    );
}

/** Placement asks for more than `pushRoute` needs, so that a route is left when things have shifted a little. */
export const hasEasyRoute = (
  world: World,
  objects: readonly SceneObject[],
  moved: SceneObject,
  spot: Vec3,
): boolean => findRoute(world, objects, moved, spot, { bends: [0, 1], clearance: CLEARANCE }) !== undefined;

/** The points to push an object through, the last of which is `spot`. Nothing, if every route is blocked. */
export const pushRoute = (
  world: World,
  objects: readonly SceneObject[],
  moved: SceneObject,
  spot: Vec3,
): Vec3[] | undefined =>
  findRoute(world, objects, moved, spot, { bends: [0, 1, 2], clearance: CLEARANCE }) ??
  findRoute(world, objects, moved, spot, { bends: [0, 1, 2], clearance: LEAST_CLEARANCE });
