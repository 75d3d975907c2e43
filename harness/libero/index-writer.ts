// What one import does to a suite's index. Another import may be adding other tasks to it at the same time.
import { isDeepStrictEqual } from "node:util";
import {
  IMPORT_VERSION,
  readIndex,
  type SuiteIndex,
  type TaskEntry,
  writeIndex,
} from "../../scenes/libero/suites.ts";

export class IndexWriter {
  readonly suite: string;
  /** The suite's tasks, in LIBERO's order. */
  readonly names: readonly string[];
  readonly #source: SuiteIndex["source"];
  readonly #added = new Map<string, TaskEntry>();
  #outdated: readonly string[] = [];

  constructor(suite: string, names: readonly string[], source: SuiteIndex["source"]) {
    this.suite = suite;
    this.names = names;
    this.#source = source;
  }

  /** The entries in the cache, by name. There are none if other packages made them, as a suite never mixes those. */
  stored(): Map<string, TaskEntry | undefined> {
    const index = readIndex(this.suite);
    const tasks = index && isDeepStrictEqual(index.source, this.#source) ? index.tasks : [];
    return new Map(tasks.map(({ name, entry }) => [name, entry]));
  }

  /**
   * Says which tasks are about to be read. Their old entries all go when the first new one comes. So an import that
   * reads nothing loses nothing, and one that stops halfway leaves no suite of old and new tasks that looks whole.
   */
  begin(outdated: readonly string[]): void {
    this.#outdated = outdated;
    // LIBERO may have dropped a task, or changed their order.
    if (outdated.length === 0 && !isDeepStrictEqual([...this.stored().keys()], this.names)) this.#write();
  }

  add(name: string, entry: TaskEntry): void {
    this.#added.set(name, entry);
    this.#write();
  }

  #write(): void {
    const stored = this.stored();
    for (const name of this.#outdated) stored.delete(name);
    const tasks = this.names.map((name) => ({ name, entry: this.#added.get(name) ?? stored.get(name) }));
    writeIndex(this.suite, { version: IMPORT_VERSION, source: this.#source, tasks });
    this.#outdated = [];
  }
}
