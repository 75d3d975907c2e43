import type { GoalOf } from "../../../scenes/goals/verbs/verb.ts";
import { jointSkill } from "./joint.ts";
import type { Skill } from "./skill.ts";

export const turnOn: Skill<GoalOf<"turn_on">> = {
  ...jointSkill(1),
  interpret: ({ sentence }, { object }) => ({ verb: "turn_on", objects: [object], sentence }),
  waitsFor: () => false,
};

export const turnOff: Skill<GoalOf<"turn_off">> = {
  ...jointSkill(0),
  interpret: ({ sentence }, { object }) => ({ verb: "turn_off", objects: [object], sentence }),
  waitsFor: () => false,
};
