// Picks a lying object up with a leaning hand, turns it upright in the air, and sets it down where it lay.

import { planRighting, releasePose, standingSpot } from "../../../scenes/contact/righting.ts";
import type { GoalOf } from "../../../scenes/goals/verbs/verb.ts";
import { isGrasped } from "../../../scenes/places.ts";
import { isArticulated } from "../../../scenes/scene.ts";
import { compose, invert } from "../../../sim/pose.ts";
import { CLOSE, OPEN } from "../../../sim/robot/action-spaces.ts";
import { attempts, comeDownTo, crossTo, goTo, ROUGH, raised, rise, stay } from "./moves.ts";
import type { Skill } from "./skill.ts";

/** The fingers take this long to close on an object, and to get clear of it. */
const CLOSING_SECONDS = 0.45;
const OPENING_SECONDS = 0.2;
/** The last part of the way down, and the most that a step there moves, in metres. */
const LANDING = 0.02;
const LANDING_SHIFT = 0.006;

export const stand: Skill<GoalOf<"stand">> = {
  appliesTo: (object) => !isArticulated(object),
  interpret: ({ sentence }, { object }) => ({ verb: "stand", objects: [object], sentence }),
  waitsFor: () => false,
  prepare({ objects }, state) {
    for (const object of objects) state.uncover(object);
  },

  makesOwnApproach: true,
  control: (context) =>
    attempts(context, function* ({ body }) {
      const { world } = context.simulation;
      const plan = world.spec.bodies[body].mass !== null && planRighting(world, body);
      if (!plan) return;
      const spot = standingSpot(world, body);
      yield* comeDownTo(context, plan.grasp, OPEN);
      yield* stay(world, plan.grasp, CLOSE, CLOSING_SECONDS);
      if (!isGrasped(world, body)) return yield* stay(world, plan.grasp, OPEN, OPENING_SECONDS);
      yield* crossTo(context, plan.release, CLOSE);
      if (!isGrasped(world, body)) return;
      // The object has shifted in the fingers since the plan was made.
      const inHand = compose(invert(world.state.robot.hand), world.state.bodies[body]);
      const release = releasePose(world, body, inHand, plan.release.orientation, spot);
      yield* goTo(world, raised(release, LANDING), CLOSE, { tolerance: { ...ROUGH, angle: 0.03 } });
      yield* goTo(world, release, CLOSE, { shift: LANDING_SHIFT, seconds: 1 });
      yield* stay(world, release, OPEN, OPENING_SECONDS);
      yield* rise(context, OPEN);
    }),
};
