// The table of scripted skills: one for each goal verb.

import type { Goal, Verb } from "../../../scenes/goals/verbs/index.ts";
import { close } from "./close.ts";
import { custom } from "./custom.ts";
import { hang } from "./hang.ts";
import { lift } from "./lift.ts";
import { open } from "./open.ts";
import { pour } from "./pour.ts";
import { press } from "./press.ts";
import { push } from "./push.ts";
import { put } from "./put.ts";
import type { Skill } from "./skill.ts";
import { stand } from "./stand.ts";
import { turnOff, turnOn } from "./turn.ts";

const SKILLS: { [Name in Verb]: Skill<Extract<Goal, { verb: Name }>> } = {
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

/** The skill for a goal, or for a step of a plan. */
export const skillOf = ({ verb }: { verb: Verb }): Skill<Goal> => SKILLS[verb];
