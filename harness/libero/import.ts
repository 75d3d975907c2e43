// `import libero`: reads suites from the user's LIBERO into the cache, and leaves alone what is already there.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import {
  IMPORT_VERSION,
  intactTest,
  readIndex,
  STANDARD_SUITES,
  type SuiteIndex,
  writeIndex,
} from "../../scenes/libero/suites.ts";
import { cacheFolder } from "../../sim/assets.ts";
import { InputError, messageOf, suggest } from "../../sim/errors.ts";
import { Exporter, ExporterEnded } from "./exporter.ts";
import { storeTask } from "./store-task.ts";

export interface ImportOptions {
  /** The Python that has LIBERO. The default is `python3`. */
  python?: string;
  /** The default is LIBERO's five, unless `task` is given. */
  suite?: string[];
  /** Single tasks, by id. */
  task?: string[];
  /** Imports again what is already there. */
  force?: boolean;
}

export interface ImportSummary {
  cache: string;
  suites: string[];
  imported: number;
  /** Tasks that were already there. */
  kept: number;
  failed: { task: string; message: string }[];
}

type Install = Awaited<ReturnType<Exporter["install"]>>;

async function findInstall(exporter: Exporter, python: string): Promise<Install> {
  try {
    return await exporter.install();
  } catch (thrown) {
    if (!(thrown instanceof InputError)) throw thrown;
    const cause =
      thrown instanceof ExporterEnded ? thrown.message : `${python} cannot load LIBERO (${thrown.message})`;
    throw new InputError(`${cause}. Give --python the Python of the environment that you run LIBERO in`);
  }
}

/** The suite's index, with the entries that can stay: those that are whole, and came from the same packages. */
async function currentIndex(
  exporter: Exporter,
  suite: string,
  { suites, versions }: Install,
): Promise<SuiteIndex> {
  if (!suites.includes(suite))
    throw new InputError(`this LIBERO has no suite "${suite}". ${suggest(suite, suites)}`);
  const names = await exporter.taskNames(suite).catch((thrown) => {
    throw new InputError(`this LIBERO cannot list the tasks of ${suite} (${messageOf(thrown)})`);
  });
  const [before, isIntact] = [readIndex(suite), intactTest()];
  const kept = isDeepStrictEqual(before?.source, versions) ? (before?.tasks ?? []) : [];
  const tasks = names.map(
    (name) => kept.find((task) => task.name === name && task.entry && isIntact(task.entry)) ?? { name },
  );
  return { version: IMPORT_VERSION, source: versions, tasks };
}

/** The positions in a suite of the tasks that are asked for. */
function chosenIn(suite: string, { tasks }: SuiteIndex, whole: boolean, ids: readonly string[]): number[] {
  const names = tasks.map(({ name }) => name.toLowerCase());
  const single = ids
    .filter((id) => id.startsWith(`${suite}/`))
    .map((id) => {
      const name = id.slice(suite.length + 1);
      if (!names.includes(name))
        throw new InputError(`${suite} has no task "${name}". ${suggest(name, names)}`);
      return names.indexOf(name);
    });
  return whole ? [...names.keys()] : [...new Set(single)];
}

export async function importLibero(
  { python = "python3", suite = [], task = [], force = false }: ImportOptions,
  onProgress: (done: number, total: number) => void = () => {},
): Promise<ImportSummary> {
  const ids = task.map((id) => id.toLowerCase());
  const bare = ids.find((id) => !id.includes("/"));
  if (bare)
    throw new InputError(`"${bare}" lacks its suite. A task's id is like libero_goal/turn_on_the_stove`);
  const whole = suite.length + ids.length === 0 ? STANDARD_SUITES : suite.map((name) => name.toLowerCase());
  const suites = [...new Set([...whole, ...ids.map((id) => id.split("/")[0])])];
  const summary: ImportSummary = { cache: cacheFolder(), suites, imported: 0, kept: 0, failed: [] };
  const [exporter, folder] = [new Exporter(python), mkdtempSync(join(tmpdir(), "tableloop-import-"))];
  const cleanUp = (): void => {
    exporter.close();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  process.on("exit", cleanUp);
  try {
    const install = await findInstall(exporter, python);
    const work = [];
    for (const name of suites) {
      const index = await currentIndex(exporter, name, install);
      const chosen = chosenIn(name, index, whole.includes(name), ids);
      const missing = chosen.filter((i) => force || !index.tasks[i].entry);
      summary.kept += chosen.length - missing.length;
      work.push(...missing.map((i) => ({ name, index, i })));
    }
    for (const [done, { name, index, i }] of work.entries()) {
      onProgress(done, work.length);
      const slot = index.tasks[i];
      try {
        slot.entry = await storeTask(name, slot.name, await exporter.task(name, i, folder), folder);
        writeIndex(name, index);
        summary.imported++;
      } catch (thrown) {
        if (!(thrown instanceof InputError) || thrown instanceof ExporterEnded) throw thrown;
        summary.failed.push({ task: `${name}/${slot.name}`, message: thrown.message });
      }
    }
    onProgress(work.length, work.length);
    return summary;
  } finally {
    process.off("exit", cleanUp);
    cleanUp();
  }
}
