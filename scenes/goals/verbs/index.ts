// The table of goal verbs. The types of goals and the keys of a task file follow from it.

import { close } from "./close.ts";
import { custom } from "./custom.ts";
import { hang } from "./hang.ts";
import { lift } from "./lift.ts";
import { open } from "./open.ts";
import { pour } from "./pour.ts";
import { press } from "./press.ts";
import { push } from "./push.ts";
import { put } from "./put.ts";
import { stand } from "./stand.ts";
import { turnOff, turnOn } from "./turn.ts";
import type { VerbRules } from "./verb.ts";

export const VERBS = {
  put,
  open,
  close,
  pour,
  lift,
  turn_on: turnOn,
  turn_off: turnOff,
  push,
  stand,
  press,
  hang,
  custom,
};

export type Verb = keyof typeof VERBS;
export const VERB_NAMES = Object.keys(VERBS) as Verb[];

export type TaskGoal = ReturnType<(typeof VERBS)[Verb]["resolve"]>;
export type Goal = ReturnType<(typeof VERBS)[Verb]["build"]>;

/** The rules for a goal, or for a step of a plan. */
export const verbOf = ({ verb }: { verb: Verb }): VerbRules<TaskGoal, Goal> => VERBS[verb];

/** Whether it is achieved with its object still in the hand, as a lift is. */
export const endsInHand = (goal: { verb: Verb }): boolean => verbOf(goal).endsHolding === "object";

/** Whether the hand still holds its object or a tool when it is achieved. */
export const keepsHold = (goal: { verb: Verb }): boolean => verbOf(goal).endsHolding !== "nothing";

/** Whether the hand meets it by touch alone, with nothing between the fingers. */
export const isByTouch = (goal: { verb: Verb }): boolean => verbOf(goal).grasps === "nothing";

export const takesDestination = (verb: Verb): boolean => "isTaken" in VERBS[verb];
