import { assemble } from "../placement/assemble.ts";
import { plural } from "../sentences.ts";
import { checkNames } from "../task/names.ts";
import { resolveTask } from "../task/resolve.ts";
import type { Origin } from "../task/resolve-kinds.ts";
import { taskSchema } from "../task/schema.ts";
import type { Task } from "../task/task.ts";
import { ARRANGING } from "./arranging.ts";
import { CONTAINING } from "./containing.ts";
import { REFERRING } from "./referring.ts";
import { expand, type Sketch } from "./shorthand.ts";
import { SORTING } from "./sorting.ts";

const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen".split(
  " ",
);

const and = (items: Iterable<string>): string => new Intl.ListFormat("en").format(items);

/** An explicit instruction, from the sentences of the task's own goals. Where order is free, things with one destination share a clause. */
function spellOut(task: Task): string {
  const { goals } = assemble(task, 0).scene;
  const ordered = task.order !== "any";
  const clauses: { verb: string; subjects: string[]; where: string }[] = [];
  for (const goal of new Set(goals)) {
    const [, verb, article, label, where] =
      /^(\w+) (\w+) (.+?)((?: (?:in|on|to) .+)?)$/.exec(goal.sentence) ?? [];
    const count = goals.filter((other) => other === goal).length;
    const amount =
      count < goal.things.length
        ? `exactly ${NUMBERS[count]} of the`
        : count === 2
          ? "both"
          : `all ${NUMBERS[count]}`;
    const subject = article === "the" ? `the ${label}` : `${amount} ${plural(label)}`;
    // Under `milestones`, things that go to one place in a row can come in any order.
    const shared = (task.order === "sequence" ? [] : clauses.slice(ordered ? -1 : 0)).find(
      (clause) => clause.verb === verb && clause.where === where,
    );
    if (shared) shared.subjects.push(subject);
    else clauses.push({ verb, subjects: [subject], where });
  }
  const sentences = clauses.map(
    ({ verb, subjects, where }, i) =>
      `${ordered && i > 0 ? `Then ${verb}` : verb[0].toUpperCase() + verb.slice(1)} ${and(subjects)}${where}.`,
  );
  const counted =
    goals.some((goal) => goal.verb === "put" && goal.part) || task.objects.some(({ start }) => start?.part);
  return [
    ...sentences,
    ...(counted ? ["Rows count from the top of the picture, and columns from its left."] : []),
  ].join(" ");
}

/** It goes through the same checks as a user's file. */
function build(family: string, sketch: Sketch): Task {
  const source = `the built-in family "${family}"`;
  const written = taskSchema.parse({
    ...expand(sketch),
    family,
    instruction: sketch.instruction || "-",
    implicit: sketch.implicit || undefined,
  });
  const fail = (_: unknown, message: string): never => {
    throw new Error(`${sketch.id}: ${message}`);
  };
  const origin: Origin = {
    folder: "",
    locate: () => source,
    fail,
    report: fail,
    attempt: (check) => check(),
  };
  checkNames(written, origin);
  const task = { ...written, ...(resolveTask(written, origin) ?? fail([], "it has a mistake")) };
  return { ...task, instruction: sketch.instruction || spellOut(task) };
}

export const familyTasks = (): Task[] =>
  Object.entries({ ...SORTING, ...ARRANGING, ...CONTAINING, ...REFERRING }).flatMap(([family, sketches]) =>
    sketches.map((sketch) => build(family, sketch)),
  );
