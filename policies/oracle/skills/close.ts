import type { GoalOf } from "../../../scenes/goals/verbs/verb.ts";
import { isPlacement } from "../../../scenes/scene.ts";
import { jointSkill } from "./joint.ts";
import type { Skill } from "./skill.ts";

export const close: Skill<GoalOf<"close">> = {
  ...jointSkill(0),
  interpret: ({ sentence }, { object }) => ({ verb: "close", objects: [object], sentence }),
  // It stays open while something has yet to go in or come out.
  waitsFor: ({ objects }, other, state) =>
    isPlacement(other) &&
    (objects.some((object) => object === other.destination) || state.isOver(other.objects, objects)),
};
