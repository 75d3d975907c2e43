// Prints tasks of the curriculum as a task file, so that they can be run and exported: node tasks.js FIRST_SEED TASKS [lids]
import { placeScene } from "../../scenes/placement/place.ts";
import type { Target } from "../../scenes/scene.ts";
import type { Task } from "../../scenes/task/task.ts";
import { unlessBadInput } from "../../sim/errors.ts";
import { trainingTask } from "./curriculum.ts";

function written({ id, family, objects, goals, order }: Task): object {
  const place = ({ relation, destination, part }: Target): object => ({
    [relation]: destination === "table" ? destination : objects[destination].name,
    part,
  });
  return {
    id,
    family,
    order,
    instruction: "Follow the marks.",
    objects: Object.fromEntries(
      objects.map(({ name, kind, color, open, start }) => [
        name,
        { kind, color, open: open || undefined, ...(start && place(start)) },
      ]),
    ),
    goals: goals.map((goal) => ({
      [goal.verb]: objects[goal.object].name,
      ...("destination" in goal && place(goal)),
    })),
  };
}

/** Whether it can be placed at seed 0, which is where it will be run. */
const fits = (task: Task): boolean =>
  unlessBadInput(
    () => Boolean(placeScene(task, 0)),
    () => false,
  );

/** The task with a lidded box for its drawer, if it has one. */
function lidded(task: Task): Task[] {
  const objects = task.objects.map((each) => (each.kind === "drawer" ? { ...each, kind: "box" } : each));
  return task.objects.some(({ kind }) => kind === "drawer") ? [{ ...task, objects }] : [];
}

const [first, count] = process.argv.slice(2).map(Number);
const tasks = Array.from({ length: count }, (_, i) => ({
  ...trainingTask(first + i),
  id: `training-${first + i}`,
}));
console.log(
  JSON.stringify((process.argv[4] === "lids" ? tasks.flatMap(lidded) : tasks).filter(fits).map(written)),
);
