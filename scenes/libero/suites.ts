// The imported suites in the user's cache folder. Each has an index, which an import extends task by task.
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";
import { assetIn, assetsOf, cacheFolder, readJsonAsset } from "../../sim/assets.ts";
import { writeAtomically } from "../../sim/atomic.ts";
import { COMMAND } from "../../sim/command-name.ts";
import { InputError, suggest, unlessBadInput } from "../../sim/errors.ts";
import type { Task } from "../task/task.ts";
import type { StoredTask } from "./scene.ts";

export const STANDARD_SUITES = ["libero_spatial", "libero_object", "libero_goal", "libero_10", "libero_90"];

/** It rises whenever an import would store something else. The cache is then imported again, while run folders need nothing. */
export const IMPORT_VERSION = 2;

const entrySchema = z.object({
  instruction: z.string(),
  asset: z.string(),
  subgoals: z.int(),
  starts: z.int(),
});
const indexSchema = z.object({
  version: z.literal(IMPORT_VERSION),
  /** The versions of the Python packages that it came from. */
  source: z.record(z.string(), z.string()),
  /** In LIBERO's order. A task has its entry once it is imported. */
  tasks: z.array(z.object({ name: z.string(), entry: entrySchema.optional() })).min(1),
});

export type SuiteIndex = z.infer<typeof indexSchema>;
export type TaskEntry = z.infer<typeof entrySchema>;

const indexFolder = (): string => join(cacheFolder(), "libero");
const indexPath = (suite: string): string => join(indexFolder(), `${encodeURIComponent(suite)}.json`);

export const importedSuites = (): string[] =>
  (existsSync(indexFolder()) ? readdirSync(indexFolder()) : [])
    .filter((file) => file.endsWith(".json"))
    .map((file) => decodeURIComponent(basename(file, ".json")));

export const isLiberoSuite = (name: string): boolean =>
  /^libero_\w+$/.test(name) || importedSuites().includes(name);

/** Nothing, if it is missing, damaged, or of another version. */
export function readIndex(suite: string): SuiteIndex | undefined {
  try {
    return indexSchema.parse(JSON.parse(readFileSync(indexPath(suite), "utf8")));
  } catch {
    return undefined;
  }
}

export function writeIndex(suite: string, index: SuiteIndex): void {
  mkdirSync(indexFolder(), { recursive: true });
  writeAtomically(indexPath(suite), JSON.stringify(index), `.${randomUUID()}`);
}

/** Makes a test of whether the cache has all of a task's files undamaged. It reads a file that tasks share only once. */
export function intactTest(): (entry: Pick<TaskEntry, "asset">) => boolean {
  const intact = new Set<string>();
  const isIntact = (hash: string): boolean => {
    if (!intact.has(hash) && assetIn(cacheFolder(), hash)) intact.add(hash);
    return intact.has(hash);
  };
  return ({ asset }) =>
    isIntact(asset) &&
    unlessBadInput(
      () => assetsOf(readJsonAsset<StoredTask>(asset).scene.world.imported).every(isIntact),
      () => false,
    );
}

export const importFault = (suite: string, fault: string): InputError =>
  new InputError(
    `${suite} ${fault}. Run this, with the Python that has your LIBERO: ${COMMAND} import libero --suite ${suite} --python PYTHON`,
  );

function indexOf(suite: string): SuiteIndex {
  const index = readIndex(suite);
  if (index) return index;
  if (existsSync(indexPath(suite)))
    throw importFault(suite, "has an import that is damaged, or from another version of tableloop");
  if (STANDARD_SUITES.includes(suite)) throw importFault(suite, "has not been imported");
  throw importFault(
    suite,
    `is none of LIBERO's own suites (${STANDARD_SUITES.join(", ")}). If it is a variant, it has not been imported`,
  );
}

function taskOf(suite: string, { name, entry }: SuiteIndex["tasks"][number]): Task {
  if (!entry) throw importFault(suite, `is only partly imported, and its missing tasks include ${name}`);
  const { instruction, ...imported } = entry;
  const id = `${suite}/${name}`;
  return {
    id,
    family: suite,
    instruction,
    kinds: new Map(),
    objects: [],
    goals: [],
    order: "any",
    imported,
    source: id,
  };
}

export const liberoSuite = (suite: string): Task[] => indexOf(suite).tasks.map((task) => taskOf(suite, task));

/** What there is of a suite that may be only partly imported, and if it is, a note that says so. */
export function importedPart(suite: string): { tasks: Task[]; note?: string } {
  const all = indexOf(suite).tasks;
  const tasks = all.filter(({ entry }) => entry).map((task) => taskOf(suite, task));
  if (tasks.length === all.length) return { tasks };
  const fault = importFault(suite, `has only ${tasks.length} of its ${all.length} tasks imported`);
  if (tasks.length === 0) throw fault;
  return { tasks, note: fault.message };
}

/** The task with an id such as `libero_goal/turn_on_the_stove`. Nothing, if the id is of another form. */
export function liberoTask(id: string): Task | undefined {
  const [, typedSuite = "", typed] = id.match(/^([^/]+)\/([^/]+)$/) ?? [];
  const suite = typedSuite.toLowerCase();
  if (!isLiberoSuite(suite) || /\.(ya?ml|json)$/i.test(typed)) return undefined;
  const { tasks } = indexOf(suite);
  const task = tasks.find(({ name }) => name.toLowerCase() === typed.toLowerCase());
  if (task) return taskOf(suite, task);
  const names = tasks.map(({ name }) => name);
  throw new InputError(
    `${suite} has no task "${typed}". ${suggest(typed, names)} See: ${COMMAND} tasks list --suite ${suite}`,
  );
}
