// Prints random requests as a task file: node tasks.js FIRST_SEED TASKS
import type { Task, TaskGoal } from "../../../scenes/task/task.ts";
import { taskFile } from "../task-file.ts";
import { PLANNING_TASK, requestAt } from "./random-request.ts";
import { wishesOf } from "./request.ts";

/** It has no instruction of its own: training words each request anew, many times. */
function taskAt(seed: number): Task {
  const { objects, order, clauses } = requestAt(seed);
  const goals = wishesOf({ objects, clauses }).map(
    ({ verb, entry, count, which, to }) =>
      ({ verb, object: entry, count, which, except: [], ...to }) as TaskGoal,
  );
  const id = `${PLANNING_TASK}-${seed}`;
  return { id, family: PLANNING_TASK, instruction: "", kinds: new Map(), objects, goals, order, source: id };
}

const [first, count] = process.argv.slice(2).map(Number);
console.log(taskFile(Array.from({ length: count }, (_, i) => taskAt(first + i))));
