// What the verbs have in common that move a drawer or a lid to one end of its travel.

import { handleAt } from "../../places.ts";
import { oneOfGroup } from "../../sentences.ts";
import type { JointEnd } from "../clauses.ts";
import type { GoalOf, TaskGoalOf, VerbModule } from "./verb.ts";

export const JOINTED_KINDS_HINT = `Use a "drawer" or a "box"`;

export type JointVerb<Name> = VerbModule<TaskGoalOf<Name>, GoalOf<Name>>;

export const jointVerb = <Name extends string>(verb: Name, end: JointEnd): JointVerb<Name> => ({
  description: `A drawer or box to ${verb}`,

  resolve(goal) {
    const { typed, object, entry, fail } = goal;
    const count = goal.count();
    goal.takesOnlyCount();
    if (!entry.traits.movingParts || entry.traits.control)
      fail(`"${typed}" (${entry.kind}) has no joint to ${verb}. ${JOINTED_KINDS_HINT}`, verb);
    return { verb, object, count };
  },

  build: ({ object: entry }, { objects, groups }) => ({
    verb,
    objects: groups[entry],
    sentence: `${verb} ${oneOfGroup(groups[entry], objects)}`,
  }),

  check: ({ objects }, { checker }) => objects.map((object) => checker.joint(object, end)),
  handGoal: (object, world, bodies) => handleAt(object, world, bodies[object.body], end),

  work: () => 1,
  grasps: "handle",
  endsHolding: "nothing",
  shuts: end === 0,
  showsInPictures: true,
  forms: [`${verb} the CONTAINER`],
});
