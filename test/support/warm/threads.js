// Keeps worker threads from one run for the next, in the process that imports this before it imports the harness.
// A new thread needs a second to load the engine and the renderer, which is most of a short run.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { SHARE_ENV } from "node:worker_threads";

const piscina = createRequire(import.meta.url)("piscina");
const { Piscina } = piscina;

/** Each idle thread holds some 150 MB. */
const MOST_IDLE_POOLS = 3;
const idle = [];
let runs = 0;

const hasUserModule = ({ job }) => Object.values(job?.system ?? {}).some((part) => part?.type === "module");

/** What the harness uses of Piscina, on a real one that may have served before. */
class WarmPiscina {
  #run = runs++;
  #shape;
  #pool;
  #inFlight = 0;
  /** A user's module can leave anything behind in its thread. */
  #isClean = true;

  constructor(options) {
    this.#shape = `${options.maxThreads} x ${options.concurrentTasksPerWorker}`;
    const found = idle.findIndex(({ shape }) => shape === this.#shape);
    const filename = fileURLToPath(new URL("worker.cjs", import.meta.url));
    this.#pool =
      found < 0 ? new Piscina({ ...options, filename, env: SHARE_ENV }) : idle.splice(found, 1)[0].pool;
  }

  get threads() {
    return this.#pool.threads;
  }

  on(event, listener) {
    this.#pool.removeAllListeners(event).on(event, listener);
  }

  run(call, options) {
    if (hasUserModule(call.input)) this.#isClean = false;
    this.#inFlight++;
    return this.#pool.run({ run: this.#run, call }, options).finally(() => this.#inFlight--);
  }

  async destroy() {
    if (this.#inFlight > 0 || !this.#isClean) return this.#pool.destroy();
    if (idle.push({ shape: this.#shape, pool: this.#pool }) > MOST_IDLE_POOLS)
      await idle.shift().pool.destroy();
  }
}

Object.defineProperty(piscina, "Piscina", { value: WarmPiscina });
