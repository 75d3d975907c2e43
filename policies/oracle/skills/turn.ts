// Takes a stove's knob between the fingers, and turns the hand.

import { knobPoses } from "../../../scenes/contact/controls.ts";
import type { JointEnd } from "../../../scenes/goals/clauses.ts";
import type { GoalOf } from "../../../scenes/goals/verbs/verb.ts";
import { type Goal, handledBody, isArticulated, isPlacement } from "../../../scenes/scene.ts";
import { CLOSE, OPEN } from "../../../sim/robot/action-spaces.ts";
import { attempts, comeDownTo, goTo, rise, stay } from "./moves.ts";
import type { Skill } from "./skill.ts";

/** A knob this near to the end, as a share of its travel, is left alone. */
const NEAR_END = 0.04;
/** The fingers take this long to close on the knob, and to get clear of it. */
const CLOSING_SECONDS = 0.45;
const OPENING_SECONDS = 0.15;

const turnSkill = (end: JointEnd): Omit<Skill<Goal>, "interpret"> => ({
  appliesTo: isArticulated,
  // A stove is lit once the pot is on it.
  waitsFor: ({ objects }, other) =>
    end === 1 && isPlacement(other) && objects.some((object) => object === other.destination),
  prepare: () => {},

  makesOwnApproach: true,
  control: (context) =>
    attempts(context, function* (stove) {
      const { world } = context.simulation;
      if (stove.kind !== "stove" || !isArticulated(stove)) return;
      const share = world.openShare(handledBody(stove));
      const poseAt = Math.abs(end - share) > NEAR_END && knobPoses(world, stove);
      if (!poseAt) return;
      yield* comeDownTo(context, poseAt(share), OPEN);
      yield* stay(world, poseAt(share), CLOSE, CLOSING_SECONDS);
      yield* goTo(world, poseAt(end), CLOSE);
      yield* stay(world, poseAt(end), OPEN, OPENING_SECONDS);
      yield* rise(context, OPEN);
    }),
});

export const turnOn: Skill<GoalOf<"turn_on">> = {
  ...turnSkill(1),
  interpret: ({ sentence }, { object }) => ({ verb: "turn_on", objects: [object], sentence }),
};

export const turnOff: Skill<GoalOf<"turn_off">> = {
  ...turnSkill(0),
  interpret: ({ sentence }, { object }) => ({ verb: "turn_off", objects: [object], sentence }),
};
