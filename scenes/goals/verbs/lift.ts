// `lift`: the hand holds an object well above where it started. It is the one goal that is achieved in the hand.

import { add, type Vec3 } from "../../../sim/pose.ts";
import type { WorldSpec } from "../../../sim/spec.ts";
import type { SceneObject } from "../../scene.ts";
import { oneOfGroup } from "../../sentences.ts";
import type { GoalOf, TaskGoalOf, VerbModule } from "./verb.ts";

export const LIFT_METRES = 0.1;
export const LIFT_SECONDS = 0.5;

/** The point straight over its start that an object has to get as high as. */
export const liftedPosition = ({ body }: SceneObject, world: WorldSpec): Vec3 =>
  add(world.bodies[body].pose.position, [0, 0, LIFT_METRES]);

export const lift: VerbModule<TaskGoalOf<"lift">, GoalOf<"lift">> = {
  description: "An object to hold 10 cm above where it started, or any one of a group",

  resolve(goal) {
    const { written, typed, object, entry, fail } = goal;
    if (goal.target() || written.which || written.except) fail(`"lift" takes only a name`);
    if ((written.count ?? 1) > 1) fail(`the hand can lift only one object. Leave "count" out`, "count");
    if (entry.traits.mass === null)
      fail(`"${typed}" (${entry.kind}) is fixed to the table and cannot be lifted`, "lift");
    return { verb: "lift", object, count: 1 };
  },

  // A lift that has to hold at the end leaves the hand full.
  conflict({ objects, goals, order }, index) {
    const [{ verb, object }, later] = [goals[index], goals.slice(index + 1)];
    if (verb !== "lift") return undefined;
    const { name, count } = objects[object];
    if (order === "sequence" && goals.slice(0, index).some((goal) => goal.object === object))
      return `carrying "${name}" for an earlier goal would lift it out of turn. Use "order: milestones"`;
    const laterUses = later.reduce((sum, goal) => sum + (goal.object === object ? goal.count : 0), 0);
    if (order === "milestones" && laterUses >= count) return undefined;
    return later.some((goal) => order !== "any" || goal.verb === "lift")
      ? `"${name}" must still be in the hand at the end, so no goal can follow. To go on, use "order: milestones" and give "${name}" a later goal`
      : undefined;
  },

  build: ({ object: entry }, { objects, groups }) => ({
    verb: "lift",
    objects: groups[entry],
    sentence: `lift ${oneOfGroup(groups[entry], objects)}`,
  }),

  check: ({ objects }, { checker, scene }) =>
    objects.map((object) => {
      const margin = checker.position(object)[2] - liftedPosition(scene.objects[object], scene.world)[2];
      if (margin < 0) return { reason: "outside", margin };
      return checker.held() === object ? { reason: "ok", margin } : { reason: "not-brought", margin: 0 };
    }),
  holdSeconds: LIFT_SECONDS,
  handGoal: liftedPosition,

  work: () => 1,
  grasps: "object",
  endsHolding: "object",
  // It depends on where the object started, and on how long it has been held.
  showsInPictures: false,
  forms: ["lift the OBJECT"],
  offeredFor: /\b(lift|raise)\b/i,
};
