// Moves a handle along its joint to one end of its travel, and releases it.

import type { JointEnd } from "../../../scenes/goals/clauses.ts";
import { handleAt } from "../../../scenes/places.ts";
import { type Goal, handledBody, isArticulated } from "../../../scenes/scene.ts";
import { clamp, limit, subtract, type Vec3 } from "../../../sim/pose.ts";
import { CLOSE, OPEN } from "../../../sim/robot/action-spaces.ts";
import { headingOf } from "../steering.ts";
import type { Skill } from "./skill.ts";

/** The most that one step moves the hand, in metres. */
const PULL_SHIFT = 0.012;
/** Shares of a joint's travel. */
const PULL_SHARE = 0.04;
const PULL_TOLERANCE = 0.015;

export const jointSkill = (end: JointEnd): Pick<Skill<Goal>, "appliesTo" | "prepare" | "control"> => ({
  appliesTo: isArticulated,

  prepare({ objects }, state) {
    for (const object of objects) state.open[object] = end === 1;
  },

  control: ({ simulation: { world }, hand }) => ({
    move({ object }) {
      // The step can begin while the hand still holds the object of the one before.
      if (!isArticulated(object)) return hand.withdraw();
      const { robot, bodies } = world.state;
      const share = world.openShare(handledBody(object));
      const handle = (at: number): Vec3 => handleAt(object, world.spec, bodies[object.body], at);
      const next = handle(share + clamp((end - share) / 2, -PULL_SHARE, PULL_SHARE));
      return {
        shift: limit(subtract(next, handle(share)), PULL_SHIFT),
        turn: [0, 0, 0],
        gripper: Math.abs(end - share) < PULL_TOLERANCE ? OPEN : CLOSE,
        target: { position: handle(end), yaw: headingOf(robot.hand) },
      };
    },
  }),
});
