// The user's Python, running exporter/main.py.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { InputError } from "../../sim/errors.ts";
import { packageFile } from "../../sim/package-file.ts";
import type { ExportedTask } from "./exported.ts";

/** How much of the end of Python's output is kept, to show if it dies. */
const KEPT_CHARACTERS = 2000;

/** Python has gone, or its LIBERO is unusable, so no further call can succeed. */
export class ExporterEnded extends InputError {}

/** It answers one call at a time. An error in Python is an `InputError`. Call `close` when done. */
export class Exporter {
  readonly #process: ChildProcessWithoutNullStreams;
  readonly #replies: AsyncIterator<string>;
  /** Why it has ended, once it has. */
  readonly #end: Promise<string>;

  constructor(python: string) {
    // -B keeps Python from writing bytecode into our package.
    const child = spawn(python, ["-B", packageFile("harness/libero/exporter/main.py")]);
    let output = "";
    child.stderr.setEncoding("utf8").on("data", (text) => {
      output = (output + text).slice(-KEPT_CHARACTERS);
    });
    // A write to a dead Python fails, and `#end` says why.
    child.stdin.on("error", () => {});
    this.#end = new Promise((resolve) => {
      child.on("error", ({ message }) => resolve(`could not be started (${message})`));
      child.on("close", (code, signal) =>
        resolve(`ended with ${signal ?? `exit code ${code}`}\n${output.trim()}`),
      );
    });
    this.#replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    this.#process = child;
  }

  async #call<Value>(request: object): Promise<Value> {
    this.#process.stdin.write(`${JSON.stringify(request)}\n`);
    const { done, value: line } = await this.#replies.next();
    if (done) throw new ExporterEnded(`${this.#process.spawnfile} ${await this.#end}`);
    if (!line.startsWith("{"))
      throw new ExporterEnded(`${this.#process.spawnfile} is no Python: it printed "${line}"`);
    const { value, error, isFatal } = JSON.parse(line);
    if (error !== undefined) throw isFatal ? new ExporterEnded(error) : new InputError(error);
    return value;
  }

  install(): Promise<{ suites: string[]; versions: Record<string, string> }> {
    return this.#call({ call: "suites" });
  }

  taskNames(suite: string): Promise<string[]> {
    return this.#call({ call: "tasks", suite });
  }

  /** It changes with the suite's problems and start states. */
  digest(suite: string): Promise<string> {
    return this.#call({ call: "digest", suite });
  }

  /** Meshes and textures go to files in `folder`. */
  task(suite: string, index: number, folder: string): Promise<ExportedTask> {
    return this.#call({ call: "task", suite, index, folder });
  }

  close(): void {
    this.#process.kill();
  }
}
