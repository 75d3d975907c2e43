// `put`: the hand brings an object in, on or beside a destination.

import { targetFor } from "../../places.ts";
import { isInOrOn, RELATIONS, sameTarget, type Target, targetIn } from "../../scene.ts";
import { oneOfGroup, putSentence } from "../../sentences.ts";
import { type Extreme, extremesOf } from "../../task/task.ts";
import { unlessToppled, worldOf } from "../clauses.ts";
import { degreesFromUpright } from "./stand.ts";
import type { GoalOf, TaskGoalOf, VerbModule } from "./verb.ts";

export type PutTaskGoal = TaskGoalOf<"put"> & Target & { which?: Extreme; except: number[] };
export type PutGoal = GoalOf<"put"> & Target & { which?: string };

export const put: VerbModule<PutTaskGoal, PutGoal> = {
  description: "The object or group to move",

  resolve(goal) {
    const { written, typed, object, entry, fail } = goal;
    const { which } = written;
    const [count, target] = [goal.count(), goal.target()];
    if (entry.traits.mass === null)
      fail(`"${typed}" (${entry.kind}) is fixed to the table and cannot be moved`, "put");
    if (which && (entry.count === 1 || count > 1))
      fail(`"${which}" chooses one of a group. Give "${typed}" a count, and the goal none`, "which");
    const except = [written.except ?? []].flat().map((name) => goal.find(name, "except"));
    if (except.includes(object))
      fail(`"${typed}" cannot be both put and excepted. Give the exception an entry of its own`, "except");
    if (!target)
      return fail(`"put: ${typed}" needs "in" or "on", or one of ${RELATIONS.slice(2).join(", ")}`);
    return { verb: "put", object, count, which, except, ...target };
  },

  build(goal, { task, objects, groups }) {
    const { object, which } = goal;
    const group = groups[object];
    const place = which ?? task.objects[object].start?.part;
    const subject = place ? `the ${place} ${objects[group[0]].label}` : oneOfGroup(group, objects);
    const target = targetFor(objects[group[0]], targetIn(groups, goal));
    return {
      verb: "put",
      objects: which ? [group[extremesOf(task, object).indexOf(which)]] : group,
      ...target,
      ...(place && { which: place }),
      sentence: putSentence(subject, target, objects),
    };
  },

  // What it excepts, and the rest of a group of which it chooses one by position.
  exclusions(goal, { task, objects, groups }) {
    const unchosen =
      goal.which && goal.destination !== "table"
        ? groups[goal.object].slice(extremesOf(task, goal.object).length)
        : [];
    const excluded = [...goal.except.flatMap((object) => groups[object]), ...unchosen];
    return excluded.map((object) => ({ object, ...targetFor(objects[object], targetIn(groups, goal)) }));
  },

  check(goal, { checker, scene, pools }) {
    // One object fills one slot: a cube on a plate in a bin is not also the bin's cube, if both want one.
    const barred = pools.flatMap(({ goal: rival, kept }) =>
      kept > 0 &&
      rival.objects[0] === goal.objects[0] &&
      rival.verb === "put" &&
      rival.destination !== "table"
        ? [rival.destination]
        : [],
    );
    const checks = checker.put(goal.objects, goal, barred);
    // What an earlier goal stood up has to stay standing, unless it goes into something.
    const stood = scene.goals
      .slice(0, scene.goals.indexOf(goal))
      .find(({ verb, objects }) => verb === "stand" && objects[0] === goal.objects[0]);
    if (stood?.verb !== "stand" || goal.relation === "in") return checks;
    const { bodies } = worldOf(checker).state;
    return checks.map((check, i) =>
      unlessToppled(check, degreesFromUpright(stood, bodies[scene.objects[goal.objects[i]].body])),
    );
  },

  isTaken({ checker, scene, goal, object }, before) {
    // These sentences say "move", which a push with the palm or with another object does too.
    if (!isInOrOn(goal.relation) || checker.touchedByFinger(object)) return true;
    const held = checker.held();
    if (held === undefined) return before;
    // A load is taken along by the scoop, or by what is to go to the same place, as the cubes of a tower are.
    const takesAlong =
      scene.objects[held].kind === "scoop" ||
      scene.goals.some(
        (other) => other.verb === "put" && other.objects.includes(held) && sameTarget(other, goal),
      );
    return takesAlong ? before || checker.carries(held, object) : before && !checker.carries(held, object);
  },
  destinationMayMove: false,
  undelivered: "not-brought",

  work: () => 1,
  grasps: "object",
  endsHolding: "nothing",
  showsInPictures: true,
  forms: [
    "put the OBJECT in the CONTAINER",
    "put the OBJECT on the SURFACE",
    "move the OBJECT to the left of (or: to the right of, behind, in front of, next to) the OTHER OBJECT",
  ],
};
