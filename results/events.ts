// What happened in an episode, read from the true state in its record.

import type { Step, Trajectory } from "../policies/rollout.ts";
import { breaksOrder } from "../scenes/goals/order.ts";
import { HOLD_SECONDS, stepsIn } from "../scenes/goals/timing.ts";
import { endsInHand, isByTouch, verbOf } from "../scenes/goals/verbs/index.ts";
import { isButton } from "../scenes/goals/verbs/press.ts";
import type { Reason } from "../scenes/goals/verdict.ts";
import { depthInside } from "../scenes/outline.ts";
import { isSmall, type Place, placeOf } from "../scenes/places.ts";
import {
  type Goal,
  handledBody,
  handledFor,
  isArticulated,
  isPlacement,
  type Scene,
} from "../scenes/scene.ts";
import { dot, length, type Pose, rotate, subtract, toLocal, UP } from "../sim/pose.ts";
import { CLOSE } from "../sim/robot/action-spaces.ts";
import { extent } from "../sim/shapes.ts";

export const EVENT_TYPES = [
  "wrong-object",
  "missed-grasp",
  "dropped",
  "wrong-destination",
  "knocked-over",
  "off-table",
  "undone",
  "order-broken",
  "excluded-touched",
  "excluded-placed",
  "too-many",
  "lifted",
  "wrong-button",
  "disturbed",
  "stalled",
  "out-of-time",
  "fault",
] as const;

export interface EpisodeEvent {
  type: (typeof EVENT_TYPES)[number];
  step: number;
  /** Indices into the scene's objects and goals, where the event has them. */
  object?: number;
  goal?: number;
}

export interface Episode extends Trajectory {
  scene: Scene;
  controlHz: number;
}

/** A grasp that slips for less than this is one grasp. */
const SLIP_SECONDS = 0.1;
/** A gripper opening below this, in metres, means that it has closed on nothing. */
const EMPTY_OPENING = 0.003;
/** An upright object is knocked over when the cosine of its tilt is below this. */
const TIPPED = 0.5;
/** An object whose lowest point is this high lies neither on the table nor in a dish. */
const ALOFT = 0.03;
const BELOW_TABLE = -0.05;
/** An object that is let go gets this long to fill a goal. */
const LANDING_SECONDS = 1;
/** The hand has stalled when it stays within this distance for this long. */
const STALL_DISTANCE = 0.02;
const STALL_SECONDS = 3;

/** An object that is let go with one of these reasons fills no goal. */
const NOT_THERE: readonly Reason[] = ["outside", "not-upright", "unmet", "unsupported", "grasped"];

/** The steps at which `test` turns from false to true. */
const onsets = (steps: readonly Step[], test: (step: Step) => boolean): number[] =>
  steps.flatMap((step, i) => (i > 0 && test(step) && !test(steps[i - 1]) ? [i] : []));

/**
 * LIBERO's predicates judge one instant, so they flicker as an object bounces or is carried past its place. Here a change
 * counts only if it lasts as long as our own rules ask, or to the end. Any other episode's steps are steady already.
 */
export function steadySteps({ scene, steps, controlHz }: Episode): Step[] {
  if (!scene.world.imported) return steps;
  const hold = stepsIn(HOLD_SECONDS, controlHz);
  let { verdicts } = steps[0];
  return steps.map((step, i) => {
    const ahead = steps.slice(i, i + hold);
    verdicts = step.verdicts.map((now, goal) =>
      ahead.every((later) => later.verdicts[goal].achieved === now.achieved) ? now : verdicts[goal],
    );
    return { ...step, verdicts };
  });
}

export interface Carry {
  object: number;
  from: number;
  /** The first step at which it is no longer held, or the number of steps if it is held to the end. */
  to: number;
}

export function carriesOf({ scene, steps, controlHz }: Episode): Carry[] {
  const carries: Carry[] = [];
  steps.forEach(({ robot, contacts: [left, right] }, step) => {
    const object = robot.grasping
      ? scene.objects.findIndex(
          (each) => left.includes(handledBody(each)) && right.includes(handledBody(each)),
        )
      : -1;
    const last = carries.at(-1);
    if (last?.object === object && step - last.to <= SLIP_SECONDS * controlHz) last.to = step + 1;
    else if (object >= 0) carries.push({ object, from: step, to: step + 1 });
  });
  return carries;
}

/** The goals that an object can fill. */
export const goalsOf = ({ goals }: Scene, object: number): number[] =>
  goals.flatMap((goal, i) => (goal.objects.includes(object) ? [i] : []));

/** Whether an object that no goal moves has to be moved anyway: it is a tool, it opens, or starts on a goal's object or in a place that takes only one. */
function isInTheWay({ scene, steps }: Episode, object: number): boolean {
  const { objects, goals, world } = scene;
  const poses = steps[0].bodies;
  const over = ({ frame, region }: Place): boolean => {
    const local = toLocal(frame, poses[objects[object].body].position);
    return local[2] > region.floor && depthInside(region.outline, local) >= 0;
  };
  const covers = (goal: Goal): boolean => {
    if (verbOf(goal).grasps !== "object") return false;
    const place = isPlacement(goal) && placeOf(objects, world, poses, goal);
    return (
      (place && isSmall(place) && over(place)) ||
      goal.objects.some((destination) =>
        over(placeOf(objects, world, poses, { relation: goal.verb === "hang" ? "in" : "on", destination })),
      )
    );
  };
  const isTool = goals.some((goal) => handledFor(goal).includes(object));
  // An imported cabinet has an object for each drawer, so opening another than the goal's is a mistake.
  const mayHaveToOpen =
    (!world.imported && objects[object].inside !== undefined) ||
    goals.some((goal) => isPlacement(goal) && goal.destination === object);
  return isTool || (isArticulated(objects[object]) && mayHaveToOpen) || goals.some(covers);
}

function carryEvents(episode: Episode): EpisodeEvent[] {
  const { scene, steps, controlHz } = episode;
  const carries = carriesOf(episode);
  const isLift = (goal: number): boolean => endsInHand(scene.goals[goal]);
  return carries.flatMap(({ object, from, to }, i): EpisodeEvent[] => {
    const goals = goalsOf(scene, object);
    if (goals.length === 0 && !isInTheWay(episode, object))
      return [{ type: "wrong-object", step: from, object }];
    if (to === steps.length) return [];
    // An imported episode ends at the first touch of the goal, which can jolt the object from a finger.
    if (scene.world.imported && episode.success && steps.length - to <= SLIP_SECONDS * controlHz) return [];
    if (steps[to].robot.gripper === CLOSE) return [{ type: "dropped", step: to, object }];
    const landed = to + Math.ceil(LANDING_SECONDS * controlHz);
    const placements = goals.filter((goal) => !isLift(goal));
    const there = (step: number): number =>
      placements.filter((goal) => !NOT_THERE.includes(steps[step].verdicts[goal].reason)).length;
    const moved = steps.findIndex(({ disturbed }, step) => step > to && disturbed === object);
    // A later goal can take it up again at once, and at the step of that grasp it is in no place.
    const isTakenAgain =
      goals.some(isLift) || (scene.order === "milestones" && carries[i + 1]?.object === object);
    const nextGrasp = (carries[i + 1]?.from ?? Infinity) - Number(isTakenAgain);
    const judged = Math.min(landed, nextGrasp, moved < 0 ? Infinity : moved - 1);
    // After a lift, the hand has to be emptied if the next goal is about another object.
    const next = steps[to - 1].verdicts.findIndex(({ achieved }) => !achieved);
    const isPutDown = goals.includes(next - 1) && isLift(next - 1) && !goals.includes(next);
    const misplaced =
      !isPutDown &&
      !isArticulated(scene.objects[object]) &&
      judged < steps.length &&
      there(judged) < placements.length &&
      there(judged) <= there(to - 1);
    return misplaced ? [{ type: "wrong-destination", step: to, object }] : [];
  });
}

/** A close that ends with nothing between the fingers, and had nothing there on the way. */
function missedGrasps({ scene: { goals, order }, steps, controlHz }: Episode): EpisodeEvent[] {
  return onsets(steps, ({ robot }) => robot.gripper === CLOSE).flatMap((start): EpisodeEvent[] => {
    // To push or press, the fingers are closed on purpose.
    const unmet = goals.filter((_, goal) => !steps[start].verdicts[goal].achieved);
    if ((order === "any" ? unmet : unmet.slice(0, 1)).some(isByTouch)) return [];
    const step = steps.findIndex(
      ({ robot }, i) =>
        i >= start && (robot.grasping || robot.gripper !== CLOSE || robot.opening < EMPTY_OPENING),
    );
    // On a thin rim, the fingers are that close before they start to squeeze.
    const squeezes = steps
      .slice(step, step + stepsIn(HOLD_SECONDS, controlHz))
      .some(({ robot }) => robot.grasping);
    return step >= 0 && !squeezes && steps[step].robot.opening < EMPTY_OPENING
      ? [{ type: "missed-grasp", step }]
      : [];
  });
}

function objectEvents(episode: Episode): EpisodeEvent[] {
  const { scene, steps } = episode;
  // An imported task may ask for an object to be turned over, as a bottle is to lie on a rack.
  const turnable = scene.world.imported ? carriesOf(episode) : [];
  return scene.objects.flatMap((each, object) => {
    const [body, { upright }] = [handledBody(each), each];
    const excluded = scene.exclusions.some((exclusion) => exclusion.object === object);
    const isCarried = (step: number): boolean =>
      turnable.some((carry) => carry.object === object && carry.from <= step && step < carry.to);
    // A mug is tilted on its way to a rack, and hangs tilted.
    const mayHang = (pose: Pose): boolean =>
      scene.goals.some(({ verb }) => verb === "hang") &&
      extent(scene.world.bodies[body].solids, pose, UP)[0] > ALOFT;
    const first = (type: EpisodeEvent["type"], test: (step: Step) => boolean): EpisodeEvent[] =>
      onsets(steps, test)
        .filter((step) => type !== "knocked-over" || !isCarried(step))
        .slice(0, 1)
        .map((step) => ({ type, step, object }));
    return [
      ...first(
        "knocked-over",
        ({ bodies }) =>
          upright === true &&
          dot(rotate(bodies[body].orientation, UP), UP) < TIPPED &&
          !mayHang(bodies[body]),
      ),
      ...first("off-table", ({ bodies }) => bodies[body].position[2] < BELOW_TABLE),
      ...first("excluded-touched", ({ contacts }) => excluded && contacts.flat().includes(body)),
      ...first(isButton(each) ? "wrong-button" : "excluded-placed", ({ excludedInPlace }) =>
        excludedInPlace.includes(object),
      ),
      ...first("disturbed", ({ disturbed }) => disturbed === object),
    ];
  });
}

function goalEvents(episode: Episode): EpisodeEvent[] {
  const [{ scene }, steps] = [episode, steadySteps(episode)];
  return scene.goals.flatMap((_, goal) => {
    const each = (type: EpisodeEvent["type"], at: number[]): EpisodeEvent[] =>
      at.map((step) => ({ type, step, goal }));
    const isEarly = (step: number): boolean => {
      const { verdicts } = steps[step];
      const inTurn = verdicts.slice(0, goal).every(({ achieved }) => achieved);
      return step > 0 && breaksOrder(scene.order, steps[step - 1].verdicts[goal], verdicts[goal], inTurn);
    };
    return [
      ...each(
        "undone",
        onsets(steps, ({ verdicts }) => !verdicts[goal].achieved).filter(
          (step) => steps[step].verdicts[goal].reason !== "surplus",
        ),
      ),
      ...each(
        "too-many",
        onsets(steps, ({ verdicts }) => verdicts[goal].reason === "surplus"),
      ),
      ...each(
        "lifted",
        onsets(steps, ({ verdicts }) => verdicts[goal].reason === "lifted" && !verdicts[goal].achieved),
      ),
      ...each("order-broken", [...steps.keys()].filter(isEarly)),
    ];
  });
}

/** How an episode that was not finished came to its end. */
function endEvents({ steps, controlHz, fault }: Episode): EpisodeEvent[] {
  const last = steps.length - 1;
  if (fault !== undefined) return [{ type: "fault", step: last }];
  if (steps[last].verdicts.every(({ achieved }) => achieved)) return [];
  const still =
    1 +
    steps.findLastIndex(
      ({ robot }) => length(subtract(robot.hand.position, steps[last].robot.hand.position)) > STALL_DISTANCE,
    );
  return [
    last - still >= STALL_SECONDS * controlHz
      ? { type: "stalled", step: still }
      : { type: "out-of-time", step: last },
  ];
}

/** In order of step. */
export const eventsOf = (episode: Episode): EpisodeEvent[] =>
  [carryEvents, missedGrasps, objectEvents, goalEvents, endEvents]
    .flatMap((find) => find(episode))
    .sort((a, b) => a.step - b.step);
