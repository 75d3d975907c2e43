// Keeps worker threads from one run for the next, in the process that imports this before it imports the harness.
// A new thread needs a second to load the engine and the renderer, which is most of a short run.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { SHARE_ENV } from "node:worker_threads";
import { compileRapier } from "../../../dist/sim/rapier/compile.js";
import { REUSABLE } from "./reusable.js";

const piscina = createRequire(import.meta.url)("piscina");
const { Piscina } = piscina;

const WORKER = fileURLToPath(new URL("worker.cjs", import.meta.url));
/** Each idle thread holds some 150 MB. */
const MOST_IDLE_POOLS = 3;
const idle = [];
let runs = 0;

const userModulesOf = ({ job }) =>
  Object.values(job?.system ?? {})
    .flatMap((part) => (part?.type === "module" ? part.path : []))
    .filter((path) => !(existsSync(path) && readFileSync(path, "utf8").startsWith(REUSABLE)));

/** What the harness uses of Piscina, on a real one that may have served before. */
class WarmPiscina {
  #run = runs++;
  #options;
  #kept;
  #inFlight = 0;

  constructor(options) {
    this.#options = { ...options, filename: WORKER, env: SHARE_ENV };
    // While this thread holds the engine's code, no later thread compiles it again.
    compileRapier();
  }

  /** Node loads a user's module once in a thread, so one that has loaded it for another run will not do. */
  #take(modules) {
    const { maxThreads, concurrentTasksPerWorker } = this.#options;
    const shape = `${maxThreads} x ${concurrentTasksPerWorker}`;
    const found = idle.findIndex(
      (kept) => kept.shape === shape && !modules.some((path) => kept.modules.has(path)),
    );
    if (found >= 0) return idle.splice(found, 1)[0];
    return { shape, modules: new Set(), pool: new Piscina(this.#options).on("error", () => undefined) };
  }

  get threads() {
    return this.#kept.pool.threads;
  }

  /** The harness only listens for crashes between calls, and ignores them. */
  on() {}

  run(call, options) {
    const modules = userModulesOf(call.input);
    this.#kept ??= this.#take(modules);
    for (const path of modules) this.#kept.modules.add(path);
    this.#inFlight++;
    return this.#kept.pool.run({ run: this.#run, call }, options).finally(() => this.#inFlight--);
  }

  async destroy() {
    if (this.#inFlight > 0) await this.#kept.pool.destroy();
    else if (this.#kept && idle.push(this.#kept) > MOST_IDLE_POOLS) await idle.shift().pool.destroy();
  }
}

Object.defineProperty(piscina, "Piscina", { value: WarmPiscina });
