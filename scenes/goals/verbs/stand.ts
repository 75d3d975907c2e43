// `stand`: an object that started on its side is upright, at rest and let go.

import type { Pose } from "../../../sim/pose.ts";
import { TABLE } from "../../../sim/spec.ts";
import { isGrasped } from "../../places.ts";
import { oneOfGroup } from "../../sentences.ts";
import { kindOf } from "../../task/task.ts";
import { checkRest, tiltDegrees, worldOf } from "../clauses.ts";
import type { GoalOf, TaskGoalOf, VerbModule } from "./verb.ts";

/** It allows for a bowl's sloping floor. A bottle that leans further is propped up by something. */
const MOST_TILT_DEGREES = 10;

export type StandGoal = GoalOf<"stand"> & { eitherEnd?: true };

export function degreesFromUpright({ eitherEnd }: StandGoal, pose: Pose): number {
  const degrees = tiltDegrees(pose);
  return eitherEnd ? Math.min(degrees, 180 - degrees) : degrees;
}

export const stand: VerbModule<TaskGoalOf<"stand">, StandGoal> = {
  description: 'An object or group to set upright. It starts with "lying: true"',

  resolve(goal) {
    const { typed, object, entry, fail } = goal;
    const count = goal.count();
    goal.takesOnlyCount();
    if (!entry.lying)
      fail(`"${typed}" (${entry.kind}) does not start on its side. Give it "lying: true"`, "stand");
    return { verb: "stand", object, count };
  },

  build: ({ object: entry }, { task, objects, groups }) => ({
    verb: "stand",
    objects: groups[entry],
    sentence: `stand ${oneOfGroup(groups[entry], objects)} upright`,
    ...(kindOf(task, task.objects[entry]).reversible && { eitherEnd: true }),
  }),

  check: (goal, { checker, scene }) =>
    goal.objects.map((object) => {
      const [world, { body }] = [worldOf(checker), scene.objects[object]];
      const margin = MOST_TILT_DEGREES - degreesFromUpright(goal, world.state.bodies[body]);
      if (margin < 0) return { reason: "not-upright", margin };
      if (isGrasped(world, body)) return { reason: "grasped", margin: 0 };
      // The floor is not among the supports, so what lands upright on it does not count.
      if (world.supports(body).length === 0) return { reason: "unsupported", margin: 0 };
      return checkRest(world, body, TABLE, margin);
    }),
  handGoal: ({ body }, _, bodies) => bodies[body].position,

  work: () => 1.5,
  grasps: "object",
  endsHolding: "nothing",
  showsInPictures: true,
  forms: ["stand the OBJECT upright"],
  offeredFor: /\b(stand|upright)\b/i,
};
