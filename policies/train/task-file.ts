// Random tasks as a task file, so that they can be run and exported like any others.
import { placeScene } from "../../scenes/placement/place.ts";
import type { Target } from "../../scenes/scene.ts";
import type { Task } from "../../scenes/task/task.ts";
import { unlessBadInput } from "../../sim/errors.ts";

function written({ id, family, instruction, objects, goals, order }: Task): object {
  const place = ({ relation, destination, part }: Target): object => ({
    [relation]: destination === "table" ? destination : objects[destination].name,
    part,
  });
  return {
    id,
    family,
    order,
    instruction: instruction || "Follow the marks.",
    objects: Object.fromEntries(
      objects.map(({ name, kind, color, count, open, start }) => [
        name,
        { kind, color, count, open: open || undefined, ...(start && place(start)) },
      ]),
    ),
    goals: goals.map((goal) => ({
      [goal.verb]: objects[goal.object].name,
      ...("which" in goal && goal.which ? { which: goal.which } : { count: goal.count }),
      ...("destination" in goal && place(goal)),
    })),
  };
}

/** Those that can be placed at seed 0, which is where they will be run. */
export function taskFile(tasks: readonly Task[]): string {
  const fits = (task: Task): boolean =>
    unlessBadInput(
      () => Boolean(placeScene(task, 0)),
      () => false,
    );
  return JSON.stringify(tasks.filter(fits).map(written));
}
