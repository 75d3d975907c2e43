// Parsing and checking the files in scenes/tasks takes half a second, so the build does it once and stores the result.
import { readFileSync } from "node:fs";
import { packageFile } from "../../sim/package-file.ts";
import type { Task } from "./task.ts";

export const BUILT_IN_FILE = packageFile("dist/scenes/task/built-in.json");

/** A built-in task uses only built-in kinds. Its `source` is stored relative to the package, which can move. */
export type StoredTask = Omit<Task, "kinds">;

let tasks: Task[] | undefined;

/** Ordered by family, and within a family as its file lists them. */
export function builtInTasks(): Task[] {
  tasks ??= (JSON.parse(readFileSync(BUILT_IN_FILE, "utf8")) as StoredTask[]).map((task) => ({
    ...task,
    kinds: new Map(),
    source: packageFile(task.source),
  }));
  return tasks;
}

/** It holds for a copy with another instruction too, but never for a task that was read from a file. */
export const isBuiltIn = (task: Task): boolean => builtInTasks().some(({ goals }) => goals === task.goals);
