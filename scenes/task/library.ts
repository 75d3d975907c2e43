// Finds tasks: by file, by id or by suite.

import { existsSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { COMMAND } from "../../sim/command-name.ts";
import { InputError, suggest } from "../../sim/errors.ts";
import { loadGoalModules } from "../goals/custom/modules.ts";
import {
  importedSuites,
  importFault,
  intactTest,
  isLiberoSuite,
  liberoSuite,
  liberoTask,
  STANDARD_SUITES,
} from "../libero/suites.ts";
import { builtInTasks } from "./built-in.ts";
import { MistakeList } from "./mistakes.ts";
import { checkNames } from "./names.ts";
import { resolveTask } from "./resolve.ts";
import type { Origin } from "./resolve-kinds.ts";
import { draftSchema, taskSchema, taskWithSetupFileSchema } from "./schema.ts";
import { loadSetups, readSetup, resolveSetup, type Setup, withSetup } from "./setup.ts";
import { SUITES } from "./suites.ts";
import type { Task } from "./task.ts";
import { YamlFile } from "./yaml-file.ts";

const namesSetupFile = taskWithSetupFileSchema.pick({ setup: true }).loose();

function setupIn(typed: string, { folder, fail }: Origin): Setup {
  const path = isAbsolute(typed) ? typed : join(folder, typed);
  return existsSync(path)
    ? readSetup(path)
    : fail(["setup"], `${path}: no such file. Name a YAML file, or give keys such as { robot: widowx }`);
}

/** Reads a file that holds one task or a list, or throws all its mistakes. Objects must fit on the table of `given`, if it has one. */
export function readTasks(path: string, given: Setup = {}): Task[] {
  const file = new YamlFile(path, ["objects", "kinds"]);
  const entries = Array.isArray(file.data)
    ? file.data.map((entry, i) => ({ entry, at: [i] }))
    : [{ entry: file.data, at: [] }];
  if (entries.length === 0) file.fail([], "the list has no tasks");
  const mistakes = new MistakeList();
  const tasks = entries.flatMap(({ entry, at }) => {
    const origin: Origin = {
      folder: dirname(path),
      locate: (within) => file.locate([...at, ...within]),
      fail: (within, message) => file.fail([...at, ...within], message),
      report: (within, message) => mistakes.attempt(() => origin.fail(within, message)),
      attempt: (check) => mistakes.attempt(check),
      throwIfAny: () => mistakes.throwIfAny(),
    };
    const setupFile = namesSetupFile.safeParse(entry).data?.setup;
    const written = mistakes.attempt(() =>
      setupFile ? file.parse(taskWithSetupFileSchema, entry, at) : file.parse(taskSchema, entry, at),
    );
    checkNames(entry, origin);
    const draft = written ?? draftSchema.safeParse(entry).data;
    const setup = setupFile
      ? (mistakes.attempt(() => setupIn(setupFile, origin)) ?? {})
      : resolveSetup(typeof draft?.setup === "object" ? draft.setup : {}, origin, ["setup"]);
    const resolved = draft && resolveTask(draft, origin, given.table ?? setup.table);
    if (!written || !resolved) return [];
    const { setup: _, ...texts } = written;
    return [{ ...texts, ...resolved, ...setup }];
  });
  mistakes.throwIfAny();
  return tasks;
}

function suiteTasks(typed: string): Task[] {
  const name = typed.toLowerCase();
  if (isLiberoSuite(name)) return liberoSuite(name);
  const all = builtInTasks();
  const tasks =
    name === "all"
      ? all
      : (SUITES.get(name)?.flatMap((id) => namedTasks(id)) ?? all.filter((task) => task.family === name));
  if (tasks.length > 0) return tasks;
  const names = [
    ...SUITES.keys(),
    "all",
    ...new Set([...all.map((task) => task.family), ...STANDARD_SUITES, ...importedSuites()]),
  ];
  throw new InputError(`unknown suite "${typed}". ${suggest(typed, names)}`);
}

function namedTasks(idOrFile: string, given?: Setup): Task[] {
  const task = builtInTasks().find(({ id }) => id === idOrFile.toLowerCase()) ?? liberoTask(idOrFile);
  if (task) return [task];
  if (existsSync(idOrFile) || /[./\\]/.test(idOrFile)) return readTasks(idOrFile, given);
  const ids = builtInTasks().map(({ id }) => id);
  throw new InputError(`unknown task "${idOrFile}". ${suggest(idOrFile, ids)} See: ${COMMAND} tasks list`);
}

/** A suite's tasks, then those named by id or file, each once, in the lab that `setupFile` describes. */
export function selectTasks(
  suite: string | undefined,
  idsOrFiles: readonly string[],
  setupFile?: string,
): Task[] {
  const given = setupFile === undefined ? undefined : readSetup(setupFile);
  const byId = new Map<string, Task>();
  const ofSuite = suite === undefined ? [] : suiteTasks(suite);
  for (const task of [...ofSuite, ...[...new Set(idsOrFiles)].flatMap((named) => namedTasks(named, given))]) {
    const earlier = byId.get(task.id);
    if (earlier && earlier !== task && !(earlier.imported && task.imported))
      throw new InputError(
        `${task.source}: the id "${task.id}" is taken by ${earlier.source}. Choose another`,
      );
    byId.set(task.id, task);
  }
  return [...byId.values()].map((task) => (given ? withSetup(task, given) : task));
}

/** As `selectTasks`, with the files of their setups and their own kinds read, and the files of imported ones checked. */
export async function loadTasks(
  suite: string | undefined,
  idsOrFiles: readonly string[],
  setupFile?: string,
): Promise<Task[]> {
  const tasks = selectTasks(suite, idsOrFiles, setupFile);
  for (const task of tasks.filter(({ withMeshes }) => withMeshes)) {
    Object.assign(task, await task.withMeshes?.());
    delete task.withMeshes;
  }
  await loadSetups(tasks);
  await loadGoalModules(tasks);
  const isIntact = intactTest();
  const damaged = tasks.find(({ imported }) => imported && !isIntact(imported));
  if (damaged) throw importFault(damaged.family, "has an import with missing or damaged files");
  return tasks;
}
