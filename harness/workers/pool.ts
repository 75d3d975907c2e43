import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import { ServerChanged } from "../../policies/remote/greeting.ts";
import { InfrastructureError, InputError, messageOf } from "../../sim/errors.ts";
import { expectEpisodes } from "../../sim/job-length.ts";
import { packageFile } from "../../sim/package-file.ts";
import { ConcurrencyLimiter } from "./concurrency-limiter.ts";
import type { Calls, Reply } from "./worker.ts";

type Input<Name extends keyof Calls> = Parameters<Calls[Name]>[0];
type Output<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]>>;

/** Under 2 GB, V8 lets a heap grow to twice what is live before it collects, not four times. */
const HEAP_LIMITS = { maxOldGenerationSizeMb: 2000, maxYoungGenerationSizeMb: 24 };

/** For each lane. Fewer would leave workers idle behind one slow call. */
const CALLS_AHEAD = 4;

/** The thread ended under a call, which need not have been the cause. */
export class Crash extends InfrastructureError {}

/** Worker threads, each with up to `concurrency` calls in flight. One that crashes fails its calls and is replaced. */
export class WorkerPool {
  readonly workers: number;
  /** How many calls can be in flight. */
  readonly lanes: number;
  readonly #piscina: Piscina;
  #closed = false;

  /** `workers` defaults to one for each core. There are never more than `calls` need. */
  constructor(calls: number, workers = availableParallelism(), concurrency = 1) {
    this.workers = Math.max(1, Math.min(workers, calls));
    this.lanes = this.workers * concurrency;
    expectEpisodes(calls);
    this.#piscina = new Piscina({
      filename: packageFile("dist/harness/workers/entry.cjs"),
      minThreads: this.workers,
      maxThreads: this.workers,
      concurrentTasksPerWorker: concurrency,
      // Waiting on an atomic would stop the worker's event loop, and with it the host's replies.
      atomics: "disabled",
      // Flags of the calling program, such as `--input-type`, may not be valid for a worker.
      execArgv: [],
      resourceLimits: HEAP_LIMITS,
    });
    // A worker that crashes between calls has no call to fail.
    this.#piscina.on("error", () => undefined);
  }

  async call<Name extends keyof Calls>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    const transferList = "port" in input ? [input.port] : [];
    const reply: Reply<Output<Name>> = await this.#piscina
      .run({ name, input }, { transferList })
      .catch((thrown) => {
        throw this.#closed ? thrown : new Crash(`a worker thread crashed: ${messageOf(thrown)}`);
      });
    if ("thrown" in reply) throw reply.thrown;
    if ("serverChanged" in reply) throw new ServerChanged(reply.serverChanged);
    if ("badInput" in reply) throw new InputError(reply.badInput);
    return reply.value;
  }

  /** Keeps every worker busy with `items`, taken in order and only as they are needed. A throw ends it once the others in flight have ended. */
  async each<Item>(
    items: Generator<Item>,
    handle: (item: Item) => Promise<void>,
    limiter?: ConcurrencyLimiter,
  ): Promise<void> {
    const { schedule } = limiter ?? new ConcurrencyLimiter(this.lanes, this.lanes);
    const takeOne = async (): Promise<boolean> => {
      const { done, value } = items.next();
      // Thrown through `items`, which ends it for the other lanes too.
      if (!done) await handle(value).catch((thrown) => items.throw(thrown));
      return !done;
    };
    const lane = async (): Promise<void> => {
      while (await schedule(takeOne));
    };
    const ends = await Promise.allSettled(Array.from({ length: this.lanes }, lane));
    for (const end of ends) if (end.status === "rejected") throw end.reason;
  }

  /** Gives each item's result in the items' order, with only a few calls ahead of the reader. */
  async *inOrder<Item, Result>(
    items: Iterable<Item>,
    start: (item: Item) => Promise<Result>,
  ): AsyncGenerator<Result> {
    const ahead: Promise<Result>[] = [];
    for (const item of items) {
      const call = start(item);
      // It is awaited in its turn, which may come after it has failed, or never.
      call.catch(() => undefined);
      if (ahead.push(call) >= CALLS_AHEAD * this.lanes) yield* ahead.splice(0, 1);
    }
    yield* ahead;
  }

  /** Its calls fail as in a crash. */
  endThread(threadId: number): void {
    void this.#piscina.threads.find((thread) => thread.threadId === threadId)?.terminate();
  }

  close(): Promise<void> {
    this.#closed = true;
    return this.#piscina.destroy();
  }
}
