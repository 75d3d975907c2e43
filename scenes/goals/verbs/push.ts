// `push`: an object is slid to a destination. One that has been lifted or carried can no longer count.

import { at, length, ORIGIN, subtract, UP } from "../../../sim/pose.ts";
import { extent } from "../../../sim/shapes.ts";
import { isGrasped, targetFor, type WorldView } from "../../places.ts";
import { isInOrOn, RELATIONS, type Target, targetIn } from "../../scene.ts";
import { oneOfGroup, pushSentence } from "../../sentences.ts";
import { type History, worldOf } from "../clauses.ts";
import type { GoalOf, TaskGoalOf, VerbModule } from "./verb.ts";

export type PushGoal = GoalOf<"push"> & Target;

/** An object is lifted once all of it is this far above where it started, in metres. One that tumbles keeps an edge down. */
const MOST_RISE = 0.01;
/** It is carried once it has gone this far, in all, while both fingers squeezed it. */
const MOST_CARRY = 0.02;

function follow(world: WorldView, body: number, before: History = {}): History {
  const { solids, pose: start } = world.spec.bodies[body];
  const pose = world.state.bodies[body];
  const heldAt = isGrasped(world, body) ? pose.position : undefined;
  const shift = heldAt && before.heldAt ? length(subtract(heldAt, before.heldAt)) : 0;
  const carried = (before.carried ?? 0) + shift;
  const rise = extent(solids, pose, UP)[0] - extent(solids, start, UP)[0];
  return { heldAt, carried, lifted: before.lifted || rise > MOST_RISE || carried > MOST_CARRY };
}

export const push: VerbModule<TaskGoalOf<"push"> & Target, PushGoal> = {
  description: "The object or group to slide to a destination. Lifting it fails",

  resolve(goal) {
    const { written, typed, object, entry, entries, fail } = goal;
    const [count, target] = [goal.count(), goal.target()];
    if (written.which || written.except) fail(`"push" takes only a name, a destination and a "count"`);
    if (entry.traits.control === "button")
      fail(`"push" slides an object. For a button, use { press: ${typed} }`, "push");
    if (entry.traits.mass === null)
      fail(`"${typed}" (${entry.kind}) is fixed to the table and cannot be moved`, "push");
    if (!target)
      return fail(`"push: ${typed}" needs "in" or "on", or one of ${RELATIONS.slice(2).join(", ")}`);
    const { relation, destination } = target;
    if (isInOrOn(relation) && destination !== "table" && (entry.on ?? "table") === "table") {
      const { name, kind, traits } = entries[destination];
      const [bottom, top] = extent(traits.solids, at(ORIGIN), UP);
      if (top - bottom > MOST_RISE)
        fail(
          `"${typed}" cannot get ${relation} "${name}" (${kind}) without being lifted. Use "next_to", a "mat", or "put"`,
        );
    }
    return { verb: "push", object, count, ...target };
  },

  conflict({ objects, goals }, index) {
    const { verb, object } = goals[index];
    const isLifted = goals
      .slice(0, index)
      .some((goal) => goal.object === object && !["push", "custom"].includes(goal.verb));
    return verb === "push" && isLifted
      ? `an earlier goal lifts "${objects[object].name}", after which it cannot count as pushed. Push it first, or give the pushed one an entry of its own`
      : undefined;
  },

  build(goal, { objects, groups }) {
    const group = groups[goal.object];
    const target = targetFor(objects[group[0]], targetIn(groups, goal));
    const sentence = pushSentence(oneOfGroup(group, objects), target, objects);
    return { verb: "push", objects: group, ...target, sentence };
  },

  check: (goal, { checker, scene, historyOf }) =>
    checker.put(goal.objects, goal).map((check, i) => {
      const object = goal.objects[i];
      const history = follow(worldOf(checker), scene.objects[object].body, historyOf?.(object));
      return { ...check, ...(history.lifted && { reason: "lifted", margin: 0 }), history };
    }),

  // The palm or a tool may push it as well as a finger.
  isTaken: () => true,
  destinationMayMove: false,
  undelivered: "not-brought",

  work: () => 2,
  grasps: "nothing",
  endsHolding: "nothing",
  showsInPictures: true,
  forms: [
    "push the OBJECT to the left of (or: to the right of, behind, in front of, next to, onto, into) the OTHER OBJECT",
  ],
  offeredFor: /\b(push|slide|nudge)\b/i,
};
