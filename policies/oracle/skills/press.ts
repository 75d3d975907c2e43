// Presses a button with the closed fingers.

import { pressPose } from "../../../scenes/contact/controls.ts";
import { isButton } from "../../../scenes/goals/verbs/press.ts";
import type { GoalOf } from "../../../scenes/goals/verbs/verb.ts";
import { handledBody } from "../../../scenes/scene.ts";
import { CLOSE } from "../../../sim/robot/action-spaces.ts";
import { attempts, comeDownTo, goTo, raised } from "./moves.ts";
import type { Skill } from "./skill.ts";

/** The press starts this far above where it ends, and takes steps of at most this length, in metres. */
const STROKE = 0.025;
const PRESS_SHIFT = 0.005;
/** A button that is further down than this share of its travel is left alone. */
const DOWN_SHARE = 0.75;

export const press: Skill<GoalOf<"press">> = {
  appliesTo: isButton,
  interpret: ({ sentence }, { object }) => ({ verb: "press", objects: [object], sentence }),
  waitsFor: () => false,
  prepare: () => {},

  makesOwnApproach: true,
  control: (context) =>
    attempts(context, function* (button) {
      const { world } = context.simulation;
      const isUp = isButton(button) && world.openShare(handledBody(button)) < DOWN_SHARE;
      const pose = isUp && pressPose(world, button);
      if (!pose) return;
      yield* comeDownTo(context, raised(pose, STROKE), CLOSE);
      yield* goTo(world, pose, CLOSE, { shift: PRESS_SHIFT });
    }),
};
