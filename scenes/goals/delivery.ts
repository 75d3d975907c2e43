// How an object came to its place. A goal is met by doing what its sentence says to the object that it names,
// not by moving the destination to it, or by tipping or carrying whatever it lay in.

import { length, subtract, type Vec3 } from "../../sim/pose.ts";
import type { Goal, Scene, Target } from "../scene.ts";
import type { Checker } from "./clauses.ts";
import { VERBS } from "./verbs/index.ts";

/** An object and its destination have moved once they have shifted by this much against each other, in metres. */
const LEAST_MOVE = 0.01;

export interface Delivery {
  /** Where the object and the destination were when they last moved. */
  position: Vec3;
  destination: Vec3;
  /** In that move the object went further than the destination. */
  objectMoved: boolean;
  /** The fingers or the scoop have had it, as the goal's verb asks, and nothing else has taken it since. */
  taken: boolean;
  /** It is in its place. While it stays there nothing above changes, so a touch afterwards earns nothing. */
  there: boolean;
}

/** One object against one goal, at one instant. */
export interface DeliveryContext {
  checker: Checker;
  scene: Scene;
  goal: Extract<Goal, Target>;
  object: number;
}

/** `there` is whether the object is in its place now. With no `before`, one that starts there needs no bringing. */
export function followDelivery(
  context: DeliveryContext,
  there: boolean,
  before: Delivery | undefined,
): Delivery {
  const { checker, goal, object } = context;
  const [position, destination] = [checker.position(object), checker.position(goal.destination)];
  if (!before) return { position, destination, objectMoved: there, taken: there, there };
  if (there && before.there) return { ...before, position, destination };
  const taken = VERBS[goal.verb].isTaken(context, before.taken);
  const objectShift = subtract(position, before.position);
  const destinationShift = subtract(destination, before.destination);
  if (length(subtract(objectShift, destinationShift)) < LEAST_MOVE) return { ...before, taken, there };
  // An object that is being brought can shove its destination on the way.
  const objectMoved =
    length(objectShift) > length(destinationShift) || (before.objectMoved && checker.touchedByFinger(object));
  return { position, destination, objectMoved, taken, there };
}

export const isDelivered = ({ verb }: DeliveryContext["goal"], { taken, objectMoved }: Delivery): boolean =>
  taken && (objectMoved || VERBS[verb].destinationMayMove);
