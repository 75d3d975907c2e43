// The marks of a queried subgoal. Every row has them and they are right, so that they do not give its label away.

import { handBox, spotBox } from "../../../policies/boxes.ts";
import type { Marks } from "../../../policies/parts.ts";
import { centreOf } from "../../../policies/prompt.ts";
import { type Carry, carriesOf } from "../../../results/events.ts";
import type { EpisodeRecord } from "../../../results/record.ts";
import { slotsOf } from "../../../scenes/goals/pools.ts";
import { VERBS, type Verb } from "../../../scenes/goals/verbs/index.ts";
import { depthInside } from "../../../scenes/outline.ts";
import { referenceCamera } from "../../../scenes/placement/workspace.ts";
import { placeOf } from "../../../scenes/places.ts";
import { type Goal, handledBody, handledFor, isPlacement } from "../../../scenes/scene.ts";
import { project, unprojectToHeight } from "../../../sim/camera.ts";
import { ORIGIN, toLocal, toWorld } from "../../../sim/pose.ts";
import { sameStep } from "../score/match.ts";
import { nearestFirst } from "./legibility.ts";

const IN_ORDER_OF_TOUCH: readonly Verb[] = ["press", "stand", "turn_on", "turn_off", "custom"];

/** Among identical objects, the nth subgoal is about the nth that arrived at the destination, or that will. */
function objectFor(
  { scene, steps }: EpisodeRecord,
  carries: readonly Carry[],
  step: number,
  index: number,
): number {
  const goal = scene.goals[index];
  const slots = slotsOf(scene);
  const touched = (object: number): number => {
    const first = steps.findIndex(({ contacts }) =>
      contacts.flat().includes(handledBody(scene.objects[object])),
    );
    return first < 0 ? steps.length : first;
  };
  if (IN_ORDER_OF_TOUCH.includes(goal.verb))
    return goal.objects.toSorted((a, b) => touched(a) - touched(b))[slots[index].rank];
  if (!isPlacement(goal)) return handledFor(goal)[0];
  const filled = slots.filter(
    ({ pool }, i) => pool === slots[index].pool && steps[step].verdicts[i].holds,
  ).length;
  const moved = (object: number): number =>
    goal.verb === "push"
      ? touched(object)
      : (carries.findLast((carry) => carry.object === object)?.from ?? steps.length);
  const byTime = (objects: number[]): number[] => objects.sort((a, b) => moved(a) - moved(b));
  const nearest = nearestFirst(scene, steps[step], goal);
  return [...byTime(nearest.slice(0, filled)), ...byTime(nearest.slice(filled))][slots[index].rank];
}

interface Attempt {
  /** The step at which it begins. */
  from: number;
  marks?: Marks;
}

/** The last carry of an object for this goal that has begun, or else the first to come, with the box that the policy had. */
function attemptAt(
  { scene, steps }: EpisodeRecord,
  carries: readonly Carry[],
  step: number,
  goal: Goal,
  object: number,
): Attempt | undefined {
  const labels = scene.objects.map(({ label }) => label);
  const attempts = carries.flatMap((carry) => {
    const { subgoal, marks } = steps[carry.to - 1].directive ?? {};
    return carry.object === object && subgoal && sameStep(subgoal.sentence, goal.sentence, labels)
      ? [{ ...carry, marks }]
      : [];
  });
  return attempts.findLast(({ from }) => from <= step) ?? attempts.at(0);
}

/** A push has no carry. It begins where an earlier goal left its object, and the policy has its box from the start. */
function pushAttempt({ scene, steps }: EpisodeRecord, index: number, object: number): Attempt {
  const labels = scene.objects.map(({ label }) => label);
  const earlier = scene.goals.findLastIndex(
    ({ objects }, i) => i < index && objects[0] === object && objects.length === 1,
  );
  const left = earlier < 0 ? 0 : steps.findIndex(({ verdicts }) => verdicts[earlier].achieved);
  const from = left < 0 ? steps.length : left;
  const shown = steps
    .slice(from)
    .find(
      ({ directive }) =>
        directive && sameStep(directive.subgoal.sentence, scene.goals[index].sentence, labels),
    );
  return { from, marks: shown?.directive?.marks };
}

/** The point is where the object was taken from, or still is. The box is the policy's if that lies on the place, and else the place's middle. */
export function marksOf(record: EpisodeRecord, step: number, index: number): Marks {
  const { scene, steps } = record;
  const { objects, world } = scene;
  const [goal, camera] = [scene.goals[index], referenceCamera(world)];
  const carries = carriesOf(record);
  const which = objectFor(record, carries, step, index);
  const object = objects[which];
  const attempt =
    goal.verb === "push" ? pushAttempt(record, index, which) : attemptAt(record, carries, step, goal, which);
  const { bodies } = steps[Math.min(step, attempt?.from ?? 0)];
  const point = project(
    camera,
    toWorld(bodies[handledBody(object)], object.movingParts[0]?.handle ?? ORIGIN),
  );
  if (!("destination" in goal))
    return { point, box: handBox(world, VERBS[goal.verb].handGoal(object, world, bodies)) };

  const { frame, region } = placeOf(objects, world, steps[step].bodies, goal);
  const middle = toWorld(frame, [0, 0, region.floor]);
  const shown = attempt?.marks?.box;
  const spot = shown && toLocal(frame, unprojectToHeight(camera, centreOf(shown), middle[2]));
  const isRight = spot && depthInside(region.outline, spot) + region.flare >= 0;
  return { point, box: shown && isRight ? shown : spotBox(world, object, middle) };
}
