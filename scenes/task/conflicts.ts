// Refuses objects and goals that each make sense alone, but not together.

import { isInOrOn } from "../scene.ts";
import type { Origin } from "./resolve-kinds.ts";
import { extremesOf, type Task, type TaskGoal, type TaskObject } from "./task.ts";

type Parts = Pick<Task, "objects" | "goals" | "order">;

const amountOf = (goal: TaskGoal): number => (goal.verb === "pour" ? goal.least : goal.count);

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

/** Goals that must hold at once cannot put a thing under itself. */
function refuseGoalLoops({ objects, goals, order }: Parts, origin: Origin): void {
  const under = new Map<unknown, unknown>();
  checkEach(goals, origin, (goal, i) => {
    if (order === "milestones" || goal.verb !== "put" || !isInOrOn(goal.relation)) return;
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
    const which = goal.verb === "put" ? goal.which : undefined;
    const extremes = extremesOf({ goals }, goal.object);
    if (extremes.length > available)
      origin.fail(["goals", i], `"${name}" has only ${available}, too few for ${extremes.join(", ")}`);
    if (extremes.length > 0 && !which)
      origin.fail(
        ["goals", i],
        `another goal chooses among "${name}" by position, so this one needs a "which" too`,
      );
    const key = `${goal.object} ${which}`;
    const uses = (used.get(key) ?? 0) + amountOf(goal);
    used.set(key, uses);
    if (order !== "milestones" && uses > (which ? 1 : available)) {
      origin.fail(
        ["goals", i],
        `earlier goals already use "${name}", and all goals must hold at the end. To do one and then the other, use "order: milestones"`,
      );
    }
  });
}

/** Poured beans stay where they are under every order, and no bean may count for two goals. */
function refuseSharedBeans({ objects, goals }: Parts, origin: Origin): void {
  checkEach(goals, origin, (goal, i) => {
    if (
      !("destination" in goal) ||
      !goals.some(({ verb, object }) => verb === "pour" && object === goal.object)
    )
      return;
    const { name, count } = objects[goal.object];
    const earlier = goals.slice(0, i).filter(({ object }) => object === goal.object);
    if (earlier.some((other) => "destination" in other && other.destination === goal.destination))
      origin.fail(
        ["goals", i],
        `an earlier goal takes "${name}" to the same place, so the same beans would count twice. Make them one goal`,
      );
    const asked = earlier.reduce((sum, other) => sum + amountOf(other), amountOf(goal));
    if (asked > count)
      origin.fail(
        ["goals", i],
        `the goals ask for ${asked} of "${name}", which has only ${count}. Give each goal a lower "count"`,
      );
  });
}

export function refuseConflicts(task: Parts, origin: Origin): void {
  refuseSharedBeans(task, origin);
  refuseOveruse(task, origin);
  refuseGoalLoops(task, origin);
}
