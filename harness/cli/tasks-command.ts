import { describeTasks, listKinds, listTasks, type TaskDescription } from "../tasks.ts";
import { print, printJson, table } from "./output.ts";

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

export function listCommand({
  suite,
  kinds,
  json,
}: {
  suite?: string;
  kinds?: boolean;
  json?: boolean;
}): void {
  if (json) printJson(kinds ? listKinds() : listTasks(suite));
  else if (kinds) print(kindsTable());
  else
    print(
      table("llrl", [
        ["id", "family", "subgoals", "instruction"],
        ...listTasks(suite).map(({ id, family, goals, instruction }) => [id, family, goals, instruction]),
      ]),
    );
}

function describe({
  id,
  family,
  instruction,
  implicit,
  objects,
  order,
  subgoals,
}: TaskDescription): string[] {
  return [
    `${id} (${family})`,
    instruction,
    ...(implicit ? [`Implicit: ${implicit}`] : []),
    "",
    "Objects:",
    ...table(
      "lrl",
      objects.map(({ name, kind, color, count }) => [`  ${name}`, count, `${color} ${kind}`]),
    ),
    "",
    `Subgoals (order: ${order}):`,
    ...subgoals.map((sentence, i) => `  ${i + 1}. ${sentence}`),
  ];
}

export function showCommand(idOrFile: string, { json }: { json?: boolean }): void {
  const tasks = describeTasks(idOrFile);
  if (json) printJson(tasks);
  else print(tasks.flatMap((task, i) => [...(i > 0 ? [""] : []), ...describe(task)]));
}
