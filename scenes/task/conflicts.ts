// Refuses objects and goals that each make sense alone, but not together.

import { VERBS } from "../goals/verbs/index.ts";
import { isInOrOn, isPlacement, leastOf } from "../scene.ts";
import type { Origin } from "./resolve-kinds.ts";
import { extremesOf, type Task, type TaskGoal, type TaskObject } from "./task.ts";

type Parts = Pick<Task, "objects" | "goals" | "order">;

/** A goal's mistake ends only that goal's check. */
function checkEach(goals: TaskGoal[], origin: Origin, check: (goal: TaskGoal, i: number) => void): void {
  for (const [i, goal] of goals.entries()) origin.attempt(() => check(goal, i));
}

/** An object that has a mistake of its own is undefined. */
export function refuseLoops(objects: (TaskObject | undefined)[], fail: Origin["fail"]): void {
  for (const object of objects.filter((each) => each !== undefined)) {
    let below: TaskObject | undefined = object;
    for (let depth = 0; below?.start; depth++) {
      if (depth === objects.length) fail(["objects", object.name], `its "in" and "on" go round in a loop`);
      below = objects[below.start.destination];
    }
  }
}

/** Goals that must hold at once cannot put an object under itself. */
function refuseGoalLoops({ objects, goals, order }: Parts, origin: Origin): void {
  const under = new Map<unknown, unknown>();
  checkEach(goals, origin, (goal, i) => {
    if (order === "milestones" || !isPlacement(goal) || !isInOrOn(goal.relation)) return;
    for (let below: unknown = goal.destination; below !== undefined; below = under.get(below)) {
      if (below === goal.object)
        origin.fail(
          ["goals", i],
          `other goals put this destination in or on "${objects[goal.object].name}". To do one and then the other, use "order: milestones"`,
        );
    }
    under.set(goal.object, goal.destination);
  });
}

function refuseOveruse({ objects, goals, order }: Parts, origin: Origin): void {
  const used = new Map<string, number>();
  checkEach(goals, origin, (goal, i) => {
    const { name, count: available } = objects[goal.object];
    const which = "which" in goal ? goal.which : undefined;
    const extremes = extremesOf({ goals }, goal.object);
    if (extremes.length > available)
      origin.fail(["goals", i], `"${name}" has only ${available}, too few for ${extremes.join(", ")}`);
    if (extremes.length > 0 && !which)
      origin.fail(
        ["goals", i],
        `another goal chooses among "${name}" by position, so this one needs a "which" too`,
      );
    const key = `${goal.object} ${which}`;
    const uses = (used.get(key) ?? 0) + (leastOf(goal) ?? goal.count);
    used.set(key, uses);
    if (order !== "milestones" && uses > (which ? 1 : available)) {
      origin.fail(
        ["goals", i],
        `earlier goals already use "${name}", and all goals must hold at the end. To do one and then the other, use "order: milestones"`,
      );
    }
  });
}

export function refuseConflicts(task: Parts, origin: Origin): void {
  checkEach(task.goals, origin, (_, i) => {
    for (const verb of Object.values(VERBS)) {
      const conflict = verb.conflict?.(task, i);
      if (conflict) origin.fail(["goals", i], conflict);
    }
  });
  refuseOveruse(task, origin);
  refuseGoalLoops(task, origin);
}
