// `hang`: the hand brings an object to a rack, and leaves it with a peg through its handle.

import { at, ORIGIN } from "../../../sim/pose.ts";
import { handleLoopOf } from "../../handles.ts";
import { type Peg, pegsOf } from "../../pegs.ts";
import { RELATIONS } from "../../scene.ts";
import type { GoalReader } from "../../task/resolve.ts";
import { type PutGoal, type PutTaskGoal, put } from "./put.ts";
import type { VerbModule } from "./verb.ts";

type HangTaskGoal = Omit<PutTaskGoal, "verb"> & { verb: "hang"; pegs: number };
export type HangGoal = Omit<PutGoal, "verb"> & { verb: "hang" };

/** The rack that the goal names, with its pegs. */
function findRack({ written, typed, entries, find, fail }: GoalReader): { destination: number; pegs: Peg[] } {
  const other = [...RELATIONS, "part" as const].find((key) => key !== "on" && written[key] !== undefined);
  if (other || written.on === undefined || written.on.toLowerCase() === "table")
    return fail(
      `"hang: ${typed}" takes "on" with the name of a rack${other ? `, and no "${other}"` : ""}`,
      other,
    );
  const destination = find(written.on, "on");
  const { kind, count, traits } = entries[destination];
  const pegs = pegsOf(traits, at(ORIGIN));
  if (pegs.length === 0)
    fail(`"${written.on}" (${kind}) has no peg to hang it on. Name a rack, or use "put"`, "on");
  if (count > 1)
    fail(
      `"${written.on}" is a group of ${count}, so it names no one place. Give that ${kind} an entry of its own`,
      "on",
    );
  return { destination, pegs };
}

// Its place is "on" the rack, for which `placeOf` gives the pegs. So it chooses, counts and excludes objects as `put` does.
export const hang: VerbModule<HangTaskGoal, HangGoal> = {
  description: 'A mug, or another object with a handle, to hang "on" a rack',

  resolve(goal) {
    const { typed, entry, fail } = goal;
    const { destination, pegs } = findRack(goal);
    const { mass, solids } = entry.traits;
    if (mass === null || (handleLoopOf(solids)?.clearance ?? 0) <= pegs[0].radius)
      fail(
        `"${typed}" (${entry.kind}) has no handle that a peg fits through. Name a mug, or use "put"`,
        "hang",
      );
    const resolved = put.resolve({ ...goal, target: () => ({ relation: "on", destination }) });
    return { ...resolved, verb: "hang", pegs: pegs.length };
  },

  conflict({ objects, goals, order }, index) {
    const goal = goals[index];
    if (goal.verb !== "hang") return undefined;
    const together = order === "milestones" ? [goal] : goals.slice(0, index + 1);
    const hung = together.reduce(
      (sum, other) =>
        sum + (other.verb === "hang" && other.destination === goal.destination ? other.count : 0),
      0,
    );
    return hung > goal.pegs
      ? `"${objects[Number(goal.destination)].name}" has ${goal.pegs} pegs, too few for ${hung} objects. Add a rack`
      : undefined;
  },

  build(goal, context) {
    const built = put.build({ ...goal, verb: "put" }, context);
    return { ...built, verb: "hang", sentence: built.sentence.replace(/^put/, "hang") };
  },
  exclusions: (goal, context) => put.exclusions?.({ ...goal, verb: "put" }, context) ?? [],

  check: (goal, { checker }) => checker.put(goal.objects, goal),
  // It need not be at rest, so it has to stay for longer than a fall from the peg would take.
  holdSeconds: 0.5,
  isTaken: put.isTaken,
  destinationMayMove: false,
  undelivered: "not-brought",

  // Threading the handle is slow.
  work: () => 1.5,
  grasps: "object",
  endsHolding: "nothing",
  showsInPictures: true,
  forms: ["hang the OBJECT on the RACK"],
  offeredFor: /\b(hang\w*|hung|racks?|pegs?|hooks?|dry)\b/i,
};
