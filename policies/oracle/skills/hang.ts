// Hanging is planned and carried out as a put, whose controller threads the handle wherever the place has pegs.

import type { HangGoal } from "../../../scenes/goals/verbs/hang.ts";
import { put } from "./put.ts";
import type { Skill } from "./skill.ts";

export const hang: Skill<HangGoal> = {
  appliesTo: () => true,

  interpret: ({ sentence }, { object, destination }) =>
    destination === undefined || destination === "table"
      ? undefined
      : { verb: "hang", objects: [object], sentence, relation: "on", destination },

  waitsFor: (goal, other, state) => put.waitsFor({ ...goal, verb: "put" }, other, state),
  prepare(goal, state) {
    // It will be tipped over, so what is in it comes out first.
    if (goal.objects.length === 1) state.uncover(goal.objects[0]);
    put.prepare({ ...goal, verb: "put" }, state);
  },
  control: put.control,
};
