// `import libero`: reads suites from the user's LIBERO into the cache, and leaves alone what is already there.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { intactTest, STANDARD_SUITES } from "../../scenes/libero/suites.ts";
import { cacheFolder } from "../../sim/assets.ts";
import { InputError, messageOf, suggest } from "../../sim/errors.ts";
import { Exporter, ExporterEnded } from "./exporter.ts";
import { IndexWriter } from "./index-writer.ts";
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

async function openSuite(
  exporter: Exporter,
  suite: string,
  { suites, versions }: Install,
): Promise<IndexWriter> {
  if (!suites.includes(suite))
    throw new InputError(`this LIBERO has no suite "${suite}". ${suggest(suite, suites)}`);
  const names = await exporter.taskNames(suite).catch((thrown) => {
    throw new InputError(`this LIBERO cannot list the tasks of ${suite} (${messageOf(thrown)})`);
  });
  if (names.length === 0) throw new InputError(`this LIBERO has no tasks in ${suite}`);
  return new IndexWriter(suite, names, { ...versions, files: await exporter.digest(suite) });
}

/** The names of the suite's tasks that are asked for. */
function chosenIn({ suite, names }: IndexWriter, whole: boolean, ids: readonly string[]): readonly string[] {
  const single = ids
    .filter((id) => id.startsWith(`${suite}/`))
    .map((id) => {
      const typed = id.slice(suite.length + 1);
      const name = names.find((each) => each.toLowerCase() === typed);
      if (!name) throw new InputError(`${suite} has no task "${typed}". ${suggest(typed, names)}`);
      return name;
    });
  return whole ? names : [...new Set(single)];
}

/** Returns why the task cannot be imported, if it cannot. It throws if no further task could be. */
async function importTask(
  exporter: Exporter,
  index: IndexWriter,
  name: string,
  folder: string,
): Promise<string | undefined> {
  const { suite, names } = index;
  try {
    const exported = await exporter.task(suite, names.indexOf(name), folder);
    index.add(name, await storeTask(suite, name, exported, folder));
    return undefined;
  } catch (thrown) {
    const stopped = `the import stopped at ${suite}/${name}: ${messageOf(thrown)}\nWhat was imported is kept.`;
    if (thrown instanceof ExporterEnded) throw new InputError(`${stopped} The same command resumes`);
    if (thrown instanceof Error && "syscall" in thrown)
      throw new InputError(
        `${stopped} Check that ${cacheFolder()} can be written and has room, or name another folder in TABLELOOP_CACHE`,
      );
    return messageOf(thrown);
  }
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
    const isIntact = intactTest();
    const plans: { index: IndexWriter; missing: string[] }[] = [];
    for (const name of suites) {
      const index = await openSuite(exporter, name, install);
      const [chosen, stored] = [chosenIn(index, whole.includes(name), ids), index.stored()];
      const missing = chosen.filter((task) => {
        const entry = stored.get(task);
        return force || !entry || !isIntact(entry);
      });
      summary.kept += chosen.length - missing.length;
      plans.push({ index, missing });
    }
    for (const { index, missing } of plans) index.begin(missing);
    const work = plans.flatMap(({ index, missing }) => missing.map((name) => ({ index, name })));
    for (const [done, { index, name }] of work.entries()) {
      onProgress(done, work.length);
      const message = await importTask(exporter, index, name, folder);
      if (message === undefined) summary.imported++;
      else summary.failed.push({ task: `${index.suite}/${name}`, message });
    }
    onProgress(work.length, work.length);
    return summary;
  } finally {
    process.off("exit", cleanUp);
    cleanUp();
  }
}
