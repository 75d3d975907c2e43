import type { GoalOf } from "../../../scenes/goals/verbs/verb.ts";
import { isPlacement } from "../../../scenes/scene.ts";
import { jointSkill } from "./joint.ts";
import type { Skill } from "./skill.ts";

export const close: Skill<GoalOf<"close">> = {
  ...jointSkill(0),
  interpret: ({ sentence }, { thing }) => ({ verb: "close", things: [thing], sentence }),
  // It stays open while something has yet to go in or come out.
  waitsFor: ({ things }, other, forecast) =>
    isPlacement(other) &&
    (things.some((thing) => thing === other.destination) || forecast.isOver(other.things, things)),
};
