// The geometric and contact predicates of goals: one object against one goal at one instant.

import type { Velocity } from "../../sim/engine.ts";
import { length, ORIGIN, type Pose, type Vec3 } from "../../sim/pose.ts";
import { TABLE } from "../../sim/spec.ts";
import { tiltOf } from "../lying.ts";
import { carries, graspedBody, isGrasped, type Place, placeOf, type WorldView } from "../places.ts";
import { type Destination, handledBody, holderOf, type SceneObject, type Target } from "../scene.ts";
import { marginIn } from "./region.ts";
import type { Reason, ReasonAndMargin } from "./verdict.ts";

/** At rest means slower than these, in metres and radians a second, relative to the destination. */
const REST_SPEED = 0.015;
const REST_SPIN = 0.75;
/** Shares of a joint's travel. */
export const OPEN_SHARE = 0.7;
const CLOSED_SHARE = 0.05;
/** What tilts by more than this has fallen over. */
const MOST_TILT_DEGREES = 60;
/** A destination that is this many metres below the table's top has fallen off it. */
const MOST_DROP = 0.1;

/** What a check notes of an object for the next step, where a goal depends on the past. */
export interface History {
  /** Once a button is down: whether the robot pressed it, and not an object. */
  pressed?: boolean;
  /** Where the object is, if both fingers squeeze it, and how far it has gone in that way, in metres. */
  heldAt?: Vec3;
  carried?: number;
  lifted?: boolean;
  /** What the module of a user's own goal asked to keep. */
  memory?: unknown;
}

export interface Check extends ReasonAndMargin {
  history?: History;
  /** It is in the place and carried by it, even if it is also held or moving. */
  present?: boolean;
  /** It is in the region, and rests on nothing. */
  falling?: boolean;
}

/** A goal that holds is kept under these reasons: a nudge, or a ride in a closing drawer, does not undo it. */
export const KEEPING_REASONS: readonly Reason[] = ["ok", "touched", "moving"];

/** It is in its place, though it may not yet have lain still for long enough to count. */
export const hasArrived = ({ reason }: ReasonAndMargin): boolean =>
  reason === "settling" || KEEPING_REASONS.includes(reason);

/** How many times too fast a body is to be at rest. */
export const restExcess = ({ linear, angular }: Velocity): number =>
  Math.max(length(linear) / REST_SPEED, length(angular) / REST_SPIN);

/** Untouched and at rest. These are needed to achieve a goal, but not to keep it. */
export function checkRest(
  world: WorldView,
  body: number,
  relativeTo: number,
  margin: number,
): ReasonAndMargin {
  if (world.isTouchedByFinger(body)) return { reason: "touched", margin: 0 };
  const excess = restExcess(world.velocity(body, relativeTo));
  return excess > 1 ? { reason: "moving", margin: 1 - excess } : { reason: "ok", margin };
}

export const tiltDegrees = (pose: Pose): number => (tiltOf(pose) * 180) / Math.PI;

/** An object that is in its place does not count while something that should stand has fallen over by `degrees`. */
export const unlessToppled = (check: Check, degrees: number): Check =>
  degrees > MOST_TILT_DEGREES && KEEPING_REASONS.includes(check.reason)
    ? { ...check, reason: "not-upright", margin: MOST_TILT_DEGREES - degrees }
    : check;

/** `barred` are bodies through which the place's support does not count. */
function checkPut(world: WorldView, body: number, place: Place, barred: readonly number[]): Check {
  const { margin, height } = marginIn(world, body, place);
  if (margin < 0) return { reason: "outside", margin };
  const level = place.body === TABLE ? 0 : world.state.bodies[place.body].position[2];
  if (level < -MOST_DROP) return { reason: "outside", margin: level };
  const present = place.direct
    ? world.supports(body).includes(place.body)
    : carries(world, place.body, body, barred);
  if (isGrasped(world, body)) return { reason: "grasped", margin: 0, present };
  // What hangs on a peg may still swing.
  if (present && place.pegs && !world.isTouchedByFinger(body)) return { reason: "ok", margin, present };
  return present
    ? { ...checkRest(world, body, place.body, margin), present }
    : { reason: "unsupported", margin: -height, falling: world.supports(body).length === 0 };
}

/** An end of a joint's travel, as a share of it: 0 is shut and 1 is open. */
export type JointEnd = 0 | 1;

function checkJoint(world: WorldView, body: number, end: JointEnd): ReasonAndMargin {
  const share = world.openShare(body);
  const margin = end === 1 ? share - OPEN_SHARE : CLOSED_SHARE - share;
  if (margin < 0) return { reason: end === 1 ? "not-open" : "not-closed", margin };
  return isGrasped(world, body) ? { reason: "grasped", margin: 0 } : checkRest(world, body, TABLE, margin);
}

/** Predicates on the world at one instant. An object is an index into the scene's objects. */
export interface Checker {
  /** Missing where a plan is judged by its symbols alone, which only `put`, `open` and `close` allow. */
  world?: WorldView;
  /** `barred` are objects through which the target's support does not count. */
  put(objects: readonly number[], target: Target, barred?: readonly number[]): Check[];
  joint(object: number, end: JointEnd): Check;
  /** Whether a finger touches it. */
  touchedByFinger(object: number): boolean;
  /** The object that both fingers squeeze, if any. */
  held(): number | undefined;
  /** Whether `carrier` bears its weight, directly or through objects that are not `barred`. */
  carries(carrier: Destination, object: number, barred?: readonly number[]): boolean;
  position(of: Destination): Vec3;
}

export function worldOf({ world }: Checker): WorldView {
  if (!world) throw new Error("this goal can be judged only in a simulation");
  return world;
}

export const physicalChecker = (world: WorldView, all: readonly SceneObject[]): Checker => ({
  world,
  put(objects, target, barred = []) {
    const place = placeOf(all, world.spec, world.state.bodies, target);
    const holders = barred.map((object) => holderOf(all[object]));
    const isLoose = place.body !== TABLE && world.spec.bodies[place.body].mass !== null;
    const placeTilt = isLoose ? tiltDegrees(place.frame) : 0;
    return objects.map((object) => {
      const body = handledBody(all[object]);
      // A pot or a mug is set down the right way up, but it may be thrown into a bin or hang from a peg anyhow.
      const mustStand = all[object].inside && target.relation !== "in" && !place.pegs;
      const tilt = mustStand ? tiltDegrees(world.state.bodies[body]) : 0;
      return unlessToppled(checkPut(world, body, place, holders), Math.max(placeTilt, tilt));
    });
  },
  joint: (object, end) => checkJoint(world, handledBody(all[object]), end),
  touchedByFinger: (object) => world.isTouchedByFinger(handledBody(all[object])),
  held() {
    const held = graspedBody(world);
    const object = all.findIndex((each) => handledBody(each) === held);
    return object < 0 ? undefined : object;
  },
  carries: (carrier, object, barred = []) =>
    carries(
      world,
      carrier === "table" ? TABLE : handledBody(all[carrier]),
      handledBody(all[object]),
      barred.map((other) => holderOf(all[other])),
    ),
  position: (of) => (of === "table" ? ORIGIN : world.state.bodies[all[of].body].position),
});
