// Whether a careful reader could give a goal's label from the two pictures of one step.

import type { Step } from "../../../policies/rollout.ts";
import { verbOf } from "../../../scenes/goals/verbs/index.ts";
import type { GoalLabel } from "../../../scenes/goals/verdict.ts";
import { sideOf } from "../../../scenes/places.ts";
import { type Goal, isInOrOn, isPlacement, type Scene, type Target } from "../../../scenes/scene.ts";
import { dot, subtract } from "../../../sim/pose.ts";
import { CAMERA_NAMES, type CameraName } from "../../../sim/spec.ts";
import { relativePosition } from "./relative-position.ts";
import type { View } from "./view.ts";

/** `hidden`: no camera shows what decides it. `unclear`: it depends on history, on motion, or on a threshold that the sentence does not state. */
export type Legibility = "legible" | "hidden" | "unclear";

/** An object is recognisable with this many pixels, and this share of it unoccluded. The wrist camera is close, so it needs more. */
const LEAST_PIXELS = { main: 25, wrist: 400 };
const LEAST_SHARE = 0.3;
/** On a destination of its own colour only shading shows it, so it takes this many times the pixels, and this share. */
const CAMOUFLAGED = { times: 3, share: 0.8 };
/** A surface that shows this much can be seen to be empty. */
const PLAIN_SHARE = 0.7;
/** A drawer or a box that shows this much can be seen to be open or shut. The hand that moved it covers about half. */
const JOINTED_SHARE = 0.4;
/** A miss by less than this looks like a hit: metres, and for a joint the share of its travel. */
const NEAR_MISS = { container: 0.02, nextTo: 0.08, open: 0.55, close: 0.15, turn: 0.15, degrees: 30 };

/** Whether a goal that does not hold could look as if it did. */
function looksDone(
  scene: Scene,
  { bodies, robot, contacts }: Step,
  goal: Goal,
  { reason, margin }: GoalLabel,
): boolean {
  if (reason === "not-open") return margin > -NEAR_MISS.open;
  if (reason === "not-closed") return margin > -NEAR_MISS.close;
  if (reason === "not-on" || reason === "not-off") return margin > -NEAR_MISS.turn;
  if (reason === "unmet" && goal.verb === "custom") return margin > -(goal.module.nearMiss ?? Infinity);
  if (reason === "not-pressed") return margin > -NEAR_MISS.open;
  if (reason === "not-upright") return margin > -NEAR_MISS.degrees;
  if (!isPlacement(goal) || !["outside", "grasped", "unsupported"].includes(reason)) return true;
  const { objects } = scene;
  // "The leftmost cube" cannot be told from the other cubes once one has been moved.
  return objects.some(({ label, body }, object) => {
    if (label !== objects[goal.objects[0]].label || object === goal.destination) return false;
    // LIBERO's rule can credit an object that is still in the hand.
    if (!goal.predicate && robot.grasping && contacts.every((touched) => touched.includes(body)))
      return false;
    const side = sideOf(scene.world, goal.relation);
    if (side && goal.destination !== "table")
      return dot(side, subtract(bodies[body].position, bodies[objects[goal.destination].body].position)) > 0;
    const { depth, height } = relativePosition(scene, bodies, object, goal);
    if (goal.destination === "table" && !goal.predicate) return height < NEAR_MISS.container / 2;
    if (goal.relation === "next_to") return depth > -NEAR_MISS.nextTo;
    return height > -NEAR_MISS.container && depth > (goal.part ? 0 : -NEAR_MISS.container);
  });
}

/** A goal's objects, the nearest to its place first. */
export function nearestFirst(scene: Scene, { bodies }: Step, goal: Goal): number[] {
  if (!isPlacement(goal)) return goal.objects;
  const depth = (object: number): number => relativePosition(scene, bodies, object, goal).depth;
  return goal.objects.toSorted((a, b) => depth(b) - depth(a));
}

function canBeSeen(scene: Scene, step: Step, view: View, goal: Goal & Target, done: boolean): boolean {
  const { destination, relation, sentence } = goal;
  const shows = (object: number, camera: CameraName): boolean => {
    const { pixels, share } = view.visibility(object, camera);
    const rests = done && destination !== "table" && isInOrOn(relation);
    // An imported object has a texture, and no one colour.
    return rests && !goal.predicate && scene.objects[object].color === scene.objects[destination].color
      ? pixels >= CAMOUFLAGED.times * LEAST_PIXELS[camera] && share >= CAMOUFLAGED.share
      : pixels >= LEAST_PIXELS[camera] && share >= LEAST_SHARE;
  };
  // The wrist camera turns with the hand, so its left and right mean nothing.
  const cameras = sideOf(scene.world, relation) ? (["main"] as const) : CAMERA_NAMES;
  if (!done)
    return (
      goal.objects.every((object) => CAMERA_NAMES.some((camera) => shows(object, camera))) ||
      (relation === "on" &&
        destination !== "table" &&
        view.visibility(destination, "main").share >= PLAIN_SHARE)
    );
  const needed = scene.goals.filter((other) => other.sentence === sentence).length;
  return nearestFirst(scene, step, goal)
    .slice(0, needed)
    .every((object) =>
      cameras.some(
        (camera) =>
          shows(object, camera) &&
          (destination === "table" || view.visibility(destination, camera).pixels >= LEAST_PIXELS[camera]),
      ),
    );
}

export function legibility(scene: Scene, step: Step, view: View, index: number): Legibility {
  const [goal, verdict] = [scene.goals[index], step.verdicts[index]];
  const { achieved, holds } = verdict;
  if (
    !verbOf(goal).showsInPictures ||
    (goal.verb === "custom" && goal.module.nearMiss === undefined) ||
    achieved !== holds ||
    (!achieved && looksDone(scene, step, goal, verdict))
  )
    return "unclear";
  const seen = isPlacement(goal)
    ? canBeSeen(scene, step, view, goal, achieved)
    : goal.objects.every((object) => view.visibility(object, "main").share >= JOINTED_SHARE);
  return seen ? "legible" : "hidden";
}
