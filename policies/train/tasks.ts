// Prints tasks of the policy's curriculum as a task file: node tasks.js FIRST_SEED TASKS
import { trainingTask } from "./curriculum.ts";
import { taskFile } from "./task-file.ts";

const [first, count] = process.argv.slice(2).map(Number);
console.log(
  taskFile(
    Array.from({ length: count }, (_, i) => ({ ...trainingTask(first + i), id: `training-${first + i}` })),
  ),
);
