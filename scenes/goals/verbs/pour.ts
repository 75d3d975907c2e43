// `pour`: at least some number of beans are moved into a container with the scoop. It is one subgoal, however many they are.

import { handledFor, labelOf, leastOf, type Target, targetIn } from "../../scene.ts";
import { plural } from "../../sentences.ts";
import { Mistakes } from "../../task/mistakes.ts";
import { normalizeName } from "../../task/resolve-kinds.ts";
import type { GoalOf, TaskGoalOf, VerbModule } from "./verb.ts";

type Pouring = Target & { least: number; scoop: number };
export type PourGoal = GoalOf<"pour"> & Pouring;

/** How many beans one load of the scoop can be counted on to hold. */
const BEANS_PER_LOAD = 2;

export const pour: VerbModule<TaskGoalOf<"pour"> & Pouring, PourGoal> = {
  description: 'A group of beans to move with the scoop, "in" a container',

  resolve(goal) {
    const { written, object, entry, entries, fail } = goal;
    const { name, kind, in: source = "" } = entry;
    // Before the count, which would send someone who named the beans' container to the wrong key.
    if (kind !== "bean")
      fail(`"${name}" (${kind}) cannot be poured. Name a group of the kind "bean", or use "put"`, "pour");
    const least = goal.count();
    if (["", "table"].includes(normalizeName(source)) || !entries[goal.findStart()].traits.inside)
      fail(`"${name}" must start "in" a container, such as a bowl or a pot`, "pour");
    if (written.which || written.except || written.part)
      fail(`"pour" takes only a name, an "in" and a "count"`);
    const into = written.in ?? fail(`"pour: ${name}" needs an "in" that names a container, such as a bowl`);
    if (normalizeName(into) === "table" || !entries[goal.find(into, "in")].traits.inside)
      fail(`"${into}" cannot hold poured beans. Name a container, such as a bowl or a pot`, "in");
    if (normalizeName(source) === normalizeName(into))
      fail(`"${name}" start in "${source}" already. Pour them into another container`, "in");
    const scoops = entries.flatMap((each, i) =>
      each.kind === "scoop" ? Array<number>(each.count).fill(i) : [],
    );
    // The object that could not be read may be the scoop.
    if (scoops.length === 0 && !goal.allObjectsRead) throw new Mistakes([]);
    if (scoops.length !== 1)
      fail(`"pour" needs one object of the kind "scoop", and there are ${scoops.length}`);
    return { verb: "pour", object, count: 1, scoop: scoops[0], ...(goal.target() as Target), least };
  },

  // Poured beans stay where they are under every order, and no bean may count for two goals.
  conflict({ objects, goals }, index) {
    const goal = goals[index];
    const isPoured = goals.some(({ verb, object }) => verb === "pour" && object === goal.object);
    if (!isPoured || !("destination" in goal)) return undefined;
    const { name, count } = objects[goal.object];
    const earlier = goals.slice(0, index).filter(({ object }) => object === goal.object);
    if (earlier.some((other) => "destination" in other && other.destination === goal.destination))
      return `an earlier goal takes "${name}" to the same place, so the same beans would count twice. Make them one goal`;
    const asked = [...earlier, goal].reduce((sum, each) => sum + (leastOf(each) ?? each.count), 0);
    return asked > count
      ? `the goals ask for ${asked} of "${name}", which has only ${count}. Give each goal a lower "count"`
      : undefined;
  },

  build(goal, { objects, groups }) {
    const [{ least }, beans, target] = [goal, groups[goal.object], targetIn(groups, goal)];
    const { label } = objects[beans[0]];
    const sentence = `pour at least ${least} ${least > 1 ? plural(label) : label} into the ${labelOf(objects, target.destination)}`;
    return { verb: "pour", objects: beans, least, scoop: groups[goal.scoop][0], ...target, sentence };
  },

  check: (goal, { checker, handled }) =>
    checker
      .put(goal.objects, goal, [goal.scoop])
      .map((check, i) =>
        check.present && handled.includes(goal.objects[i]) ? { reason: "handled", margin: 0 } : check,
      ),

  isTaken({ checker, goal, object }, before) {
    const [scoop] = handledFor(goal);
    if (checker.touchedByFinger(scoop) && checker.carries(scoop, object)) return true;
    // A bean that has fallen back, or onto the table, has to be scooped again.
    return before && !checker.carries("table", object, [scoop, Number(goal.destination)]);
  },
  // A bean falls into its container, wherever that has been moved to.
  destinationMayMove: true,
  undelivered: "not-scooped",

  work: ({ least }) => 2 + Math.ceil(least / BEANS_PER_LOAD),
  grasps: "scoop",
  endsHolding: "tool",
  // It depends on the past: whether a finger has touched a bean.
  showsInPictures: false,
  forms: ["pour at least NUMBER beans into the CONTAINER"],
  offeredFor: /scoop|pour|bean/i,
};
