import { join } from "node:path";
import { nameOf } from "../../results/record.ts";
import { withColor } from "../../scenes/sentences.ts";
import { taskJsonSchema } from "../../scenes/task/schema.ts";
import { COMMAND } from "../../sim/command-name.ts";
import { InputError } from "../../sim/errors.ts";
import { checkDestinations } from "../destinations.ts";
import { type CheckOptions, checkTasks } from "../diagnose/check.ts";
import { describeTasks, drawTasks, listKinds, listTasks, type TaskDescription } from "../tasks.ts";
import { EXIT } from "./exit-codes.ts";
import { print, printJson, printResult, table, withProgress } from "./output.ts";
import { printable } from "./printable.ts";

function kindsTable(): string[] {
  const rows = listKinds().map(({ kind, color, size, mass, holds }) => [
    kind,
    color,
    size.map((metres) => Math.round(1000 * metres)).join(" x "),
    mass === null ? "fixed" : 1000 * mass,
    holds.join(", "),
  ]);
  return table("lllrl", [["kind", "color", "size (mm)", "mass (g)", "holds"], ...rows]);
}

export async function listCommand(flags: {
  suite?: string;
  kinds?: boolean;
  json?: boolean;
  picture?: string;
}): Promise<void> {
  const { suite, kinds, json, picture } = flags;
  if (picture && !kinds)
    throw new InputError(`--picture goes with --kinds. To draw a task, use: ${COMMAND} tasks show`);
  checkDestinations({ files: { picture } });
  if (picture) await (await import("../benchmarks/sheet/draw.ts")).saveKindSheet(picture);
  const tasks = kinds ? [] : listTasks(suite, { onNote: (note) => console.error(printable(note)) });
  if (json) printJson(kinds ? listKinds() : tasks);
  else if (kinds) print(kindsTable());
  else
    print(
      table("llrl", [
        ["id", "family", "subgoals", "instruction"],
        ...tasks.map(({ id, family, goals, instruction }) => [id, family, goals, instruction]),
      ]),
    );
}

function describe(task: TaskDescription): string[] {
  const { id, family, instruction, implicit, objects, order, subgoals, exclusions } = task;
  return [
    `${id} (${family})`,
    instruction,
    ...(implicit ? [`Implicit: ${implicit}`] : []),
    "",
    "Objects:",
    ...table(
      "lrll",
      objects.map(({ name, kind, color, count, starts }) => [
        `  ${name}`,
        count,
        withColor(color, kind).trim(),
        starts ?? "",
      ]),
    ),
    "",
    `Subgoals (order: ${order}):`,
    ...subgoals.map((sentence, i) => `  ${i + 1}. ${sentence}`),
    ...exclusions.map((sentence) => `  Do not ${sentence}`),
  ];
}

export async function showCommand(
  idOrFile: string,
  {
    json,
    seeds,
    setup,
    out = join("runs", "tasks"),
  }: { json?: boolean; seeds?: string; setup?: string; out?: string },
): Promise<void> {
  const pictures = await drawTasks(idOrFile, out, { seeds, setup });
  const tasks = (await describeTasks(idOrFile, { setup })).map((task, i) => ({
    ...task,
    picture: pictures[i],
  }));
  printResult(tasks, json, () =>
    tasks.flatMap((task, i) => [...(i > 0 ? [""] : []), ...describe(task), "", `picture  ${task.picture}`]),
  );
}

export async function checkCommand(
  named: string[],
  { json, task = [], ...options }: CheckOptions & { json?: boolean; task?: string[] },
): Promise<void> {
  const result = await withProgress((observer) =>
    checkTasks({ ...options, task: [...named, ...task] }, observer),
  );
  const { tasks, episodes, failures } = result;
  printResult(result, json, () => [
    ...failures.map((failure) => `${nameOf(failure)}: ${failure.cause}`),
    `${episodes - failures.length} of ${episodes} episodes of ${tasks} ${tasks === 1 ? "task" : "tasks"} passed.`,
  ]);
  if (failures.length > 0) process.exitCode = EXIT.failedCheck;
}

export const schemaCommand = (): void => printJson(taskJsonSchema());
