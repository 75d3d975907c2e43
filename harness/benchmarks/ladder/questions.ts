// The frames of an episode that are worth a question, by LADDER's rules and for our hard cases.

import { type Carry, carriesOf } from "../../../results/events.ts";
import type { EpisodeRecord } from "../../../results/record.ts";
import { choose, randomStream } from "../../../scenes/random.ts";
import { type Goal, isInOrOn, isPlacement, sameTarget, type Target } from "../../../scenes/scene.ts";
import { relativePosition } from "../datasets/relative-position.ts";

export const LADDER_TAGS = ["fresh", "in_progress", "regressed", "cold", "terminal"] as const;
export const HARD_TAGS = ["hovering", "wrong_container", "wrong_object"] as const;
/** A true and a false question at any moment, so that the others can be matched with one of the opposite label. */
export const COUNTERPART_TAGS = ["kept", "pending"] as const;
/** A frame has one of these, and `held` as a second while something is grasped. */
export const MAIN_TAGS = [...HARD_TAGS, ...LADDER_TAGS, ...COUNTERPART_TAGS] as const;
export const TAGS = [...LADDER_TAGS, "held", ...HARD_TAGS, ...COUNTERPART_TAGS] as const;
export type MainTag = (typeof MAIN_TAGS)[number];
export type Tag = (typeof TAGS)[number];

/** A frame is used only if no goal changes within this many steps of it. */
const STEADY_STEPS = 8;
const IN_PROGRESS_STEPS = 24;
/** By then an object that was let go has landed, and the fingers are clear of it. */
const LANDED_STEPS = 12;
/** A hovering object is this far above the destination's floor, or more. */
const HOVER_HEIGHT = 0.03;

/** Counterparts are looked for at every so many steps, but at no more frames of an episode than this. */
const COUNTERPARTS = { stride: 12, frames: 30 };

export const isCounterpart = (tag: Tag): boolean => COUNTERPART_TAGS.some((each) => each === tag);

export interface Question {
  step: number;
  goal: number;
  tag: MainTag;
}

function ladderQuestions({ scene, steps, success }: EpisodeRecord): Question[] {
  const random = randomStream(scene.task, scene.seed, `questions ${scene.perturbation.name}`);
  const goals = [...scene.goals.keys()];
  const changes = goals.flatMap((goal) =>
    steps.flatMap(({ verdicts }, step): Question[] => {
      const { achieved } = verdicts[goal];
      if (step === 0 || achieved === steps[step - 1].verdicts[goal].achieved) return [];
      if (!achieved) return [{ step: step + STEADY_STEPS, goal, tag: "regressed" }];
      return [
        { step: step + STEADY_STEPS, goal, tag: "fresh" },
        { step: step - IN_PROGRESS_STEPS, goal, tag: "in_progress" },
      ];
    }),
  );
  const end = steps.length - 1 - STEADY_STEPS;
  const undone = goals.find((goal) => !steps[end]?.verdicts[goal].achieved);
  const cold: Question = { step: STEADY_STEPS, goal: choose(random, goals), tag: "cold" };
  // Just before an imported episode succeeds, its last goal is all but done.
  if (scene.world.imported && success) return [...changes, cold];
  return [...changes, cold, { step: end, goal: undone ?? choose(random, goals), tag: "terminal" }];
}

/**
 * An imported episode ends as its last goal turns true, so only that frame can show the goal done. It is used if the
 * strict rule agrees, and whatever changed just before it.
 */
function finalQuestions({ scene, steps, strictSuccess }: EpisodeRecord): Question[] {
  const step = steps.length - 1;
  const gained = [...scene.goals.keys()].filter(
    (goal) => strictSuccess && !steps[step - 1].verdicts[goal].achieved,
  );
  return gained.map((goal) => ({ step, goal, tag: "fresh" }));
}

/**
 * At the frames of the other questions and at regular ones: the last goal that is achieved, and the first that is not.
 * Of all goals, these two say least about their labels by their places in the list.
 */
function counterpartQuestions({ scene, steps }: EpisodeRecord, others: readonly Question[]): Question[] {
  const stride = Math.max(COUNTERPARTS.stride, Math.ceil(steps.length / COUNTERPARTS.frames));
  const phase = Math.floor(
    stride * randomStream(scene.task, scene.seed, `counterparts ${scene.perturbation.name}`)(),
  );
  const regular = [...steps.keys()].filter(
    (step) => step % stride === phase && step >= STEADY_STEPS && step < steps.length - STEADY_STEPS,
  );
  return [...others.map(({ step }) => step), ...regular].flatMap((step) => {
    const { verdicts } = steps[step];
    const both: Question[] = [
      { step, goal: verdicts.findLastIndex(({ achieved }) => achieved), tag: "kept" },
      { step, goal: verdicts.findIndex(({ achieved }) => !achieved), tag: "pending" },
    ];
    return both.filter(({ goal }) => goal >= 0);
  });
}

const isContainerGoal = (goal: Goal): goal is Goal & Target =>
  isPlacement(goal) && goal.destination !== "table" && isInOrOn(goal.relation);

/** What a carry shows of a goal that is not achieved: a near miss, or a mistake. */
function hardQuestions({ scene, steps }: EpisodeRecord, { object, from, to }: Carry): Question[] {
  const landed = to + LANDED_STEPS;
  const isMisplacedIn = (target: Target): boolean =>
    steps[landed]?.robot.grasping === false &&
    relativePosition(scene, steps[landed].bodies, object, target).within &&
    !scene.goals.some(
      (own) => isContainerGoal(own) && own.objects.includes(object) && sameTarget(own, target),
    );
  const containers = scene.objects.flatMap(({ inside, surface }, destination): Target[] =>
    destination !== object && (inside || surface) ? [{ relation: inside ? "in" : "on", destination }] : [],
  );
  return scene.goals.flatMap((target, goal): Question[] => {
    if (!isContainerGoal(target) || target.destination === object) return [];
    if (!target.objects.includes(object))
      return isMisplacedIn(target) ? [{ step: landed, goal, tag: "wrong_object" }] : [];
    const hovering = steps.slice(from, to).findLastIndex(({ bodies }) => {
      const { depth, height } = relativePosition(scene, bodies, object, target);
      return depth >= 0 && height >= HOVER_HEIGHT;
    });
    const elsewhere = containers.some(
      (other) => other.destination !== target.destination && isMisplacedIn(other),
    );
    return [
      ...(hovering >= 0 ? [{ step: from + hovering, goal, tag: "hovering" } as const] : []),
      ...(elsewhere ? [{ step: landed, goal, tag: "wrong_container" } as const] : []),
    ];
  });
}

/** A stuck policy makes the same mistake until time runs out, and each try would give the same picture. */
function firstOfEachHardCase(record: EpisodeRecord, usable: (question: Question) => boolean): Question[] {
  const firsts = new Map<string, Question>();
  for (const carry of carriesOf(record))
    for (const question of hardQuestions(record, carry).filter(usable)) {
      const key = `${question.tag} ${question.goal} ${carry.object}`;
      if (!firsts.has(key)) firsts.set(key, question);
    }
  return [...firsts.values()];
}

/** In order of step. Each question that `tags` asks for comes once. */
export function questionsOf(record: EpisodeRecord, tags: readonly Tag[]): Question[] {
  const { scene, steps } = record;
  const changes = steps.flatMap(({ verdicts }, step) =>
    step > 0 &&
    verdicts.some(({ achieved, holds }, goal) => {
      const before = steps[step - 1].verdicts[goal];
      return achieved !== before.achieved || holds !== before.holds;
    })
      ? [step]
      : [],
  );
  // Up to the disturbance, the frames are those of the unperturbed episode, which every run also has.
  const first =
    scene.perturbation.name === "disturbance"
      ? steps.findIndex(({ disturbed }) => disturbed !== undefined)
      : 0;
  const lines = scene.goals.map(({ sentence }) => sentence);
  const isAsked = ({ step, tag }: Question): boolean =>
    tags.includes(tag) ||
    (tags.includes("held") && steps[step].robot.grasping && LADDER_TAGS.some((each) => each === tag));
  const usable = ({ step, goal, tag }: Question): boolean => {
    if (first < 0 || step < first || step >= steps.length) return false;
    const { verdicts } = steps[step];
    return (
      isAsked({ step, goal, tag }) &&
      (tag === "terminal" || verdicts[goal].achieved === (tag === "fresh" || tag === "kept")) &&
      changes.every((change) => Math.abs(change - step) >= STEADY_STEPS) &&
      lines.every((line, i) => verdicts[i].achieved === verdicts[lines.indexOf(line)].achieved)
    );
  };
  const found = new Map<string, Question>();
  const named = [
    ...firstOfEachHardCase(record, usable),
    ...ladderQuestions(record).filter(usable),
    ...finalQuestions(record).filter(isAsked),
  ];
  for (const question of [...named, ...counterpartQuestions(record, named).filter(usable)]) {
    // Identical subtasks have the same state here, so the first is asked about, and its index does not hint at the label.
    const goal = lines.indexOf(lines[question.goal]);
    const key = `${question.step} ${goal}`;
    if (!found.has(key)) found.set(key, { ...question, goal });
  }
  return [...found.values()].sort((a, b) => a.step - b.step || a.goal - b.goal);
}
