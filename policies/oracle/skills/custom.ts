// Puts an object on the spot of the table that the goal's module names.

import { customSpot } from "../../../scenes/goals/custom/answers.ts";
import type { CustomGoal } from "../../../scenes/goals/verbs/custom.ts";
import { ON_TABLE } from "../../../scenes/scene.ts";
import { toLocal } from "../../../sim/pose.ts";
import { placeFor } from "../directive.ts";
import { put } from "./put.ts";
import type { Skill } from "./skill.ts";

export const custom: Skill<CustomGoal> = {
  appliesTo: () => true,
  interpret: (_, { scene, object }) =>
    scene.goals.find((goal): goal is CustomGoal => goal.verb === "custom" && goal.objects.includes(object)),
  // Its spot may depend on where the other objects end.
  waitsFor: (goal, other) => "destination" in other && !goal.objects.includes(Number(other.destination)),

  prepare({ objects }, state) {
    for (const object of objects) {
      state.uncover(object);
      state.places[object] = ON_TABLE;
    }
  },

  control(context) {
    const { simulation, intent } = context;
    const carry = put.control(context);
    return {
      move({ object }) {
        const goal = intent();
        const spot =
          goal?.verb === "custom" && customSpot(simulation.world, simulation.scene.objects, goal, object);
        const { frame } = placeFor(simulation, ON_TABLE);
        return carry.move({
          object,
          to: spot ? { target: ON_TABLE, spot: toLocal(frame, spot) } : undefined,
        });
      },
    };
  },
};
