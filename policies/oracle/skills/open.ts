import type { GoalOf } from "../../../scenes/goals/verbs/verb.ts";
import { jointSkill } from "./joint.ts";
import type { Skill } from "./skill.ts";

export const open: Skill<GoalOf<"open">> = {
  ...jointSkill(1),
  interpret: ({ sentence }, { object }) => ({ verb: "open", objects: [object], sentence }),
  waitsFor: () => false,
  // A drawer that has to end shut is opened to be filled.
  mayUndoGoals: true,
};
