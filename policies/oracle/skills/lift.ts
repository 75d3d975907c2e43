// Raises an object straight up, and keeps hold of it.

import { liftedPosition } from "../../../scenes/goals/verbs/lift.ts";
import type { GoalOf } from "../../../scenes/goals/verbs/verb.ts";
import { isArticulated, ON_TABLE } from "../../../scenes/scene.ts";
import { add } from "../../../sim/pose.ts";
import { CLOSE } from "../../../sim/robot/action-spaces.ts";
import { headingOf, straightTo } from "../steering.ts";
import type { Skill } from "./skill.ts";

/** It goes this much higher than it must, in metres, so that a slip in the fingers loses nothing. */
const SPARE_HEIGHT = 0.03;

export const lift: Skill<GoalOf<"lift">> = {
  appliesTo: (object) => !isArticulated(object),
  interpret: ({ sentence }, { object }) => ({ verb: "lift", objects: [object], sentence }),
  // Every other goal needs the hand.
  waitsFor: (_, other) => other.verb !== "lift",

  prepare({ objects: [object] }, state) {
    state.uncover(object);
    state.places[object] = ON_TABLE;
  },

  control: ({ simulation: { scene, world }, hand }) => ({
    move({ object }) {
      const { robot, bodies } = world.state;
      const rise = liftedPosition(object, scene.world)[2] + SPARE_HEIGHT - bodies[object.body].position[2];
      const target = {
        position: add(robot.hand.position, [0, 0, rise]),
        yaw: headingOf(robot.hand),
        tilt: hand.carryingTilt(object.body),
      };
      return { ...straightTo(robot.hand, target), gripper: CLOSE, target };
    },
  }),
};
