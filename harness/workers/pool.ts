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

/** Calls started ahead per slot in `inOrder`. Fewer would leave workers idle behind one slow call. */
const CALLS_AHEAD = 4;

/** A worker thread died during a call. Another call on the same thread may have been the cause. */
export class Crash extends InfrastructureError {}

/** Worker threads, each with up to `concurrency` calls in flight. One that crashes fails its calls and is replaced. */
export class WorkerPool {
  readonly workers: number;
  /** How many calls can be in flight. */
  readonly slots: number;
  readonly #piscina: Piscina;
  #closed = false;

  /** Starts one thread per core by default, but never more threads than there are `calls`. */
  constructor(calls: number, workers = availableParallelism(), concurrency = 1) {
    this.workers = Math.max(1, Math.min(workers, calls));
    this.slots = this.workers * concurrency;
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

  /** Handles `items` in order, taking each only when a slot is free. After an error, it waits for running calls. */
  async each<Item>(
    items: Generator<Item>,
    handle: (item: Item) => Promise<void>,
    limiter?: ConcurrencyLimiter,
  ): Promise<void> {
    const { schedule } = limiter ?? new ConcurrencyLimiter(this.slots, this.slots);
    const takeOne = async (): Promise<boolean> => {
      const { done, value } = items.next();
      // Throwing into the generator closes it, which stops the other slots too.
      if (!done) await handle(value).catch((thrown) => items.throw(thrown));
      return !done;
    };
    const fillSlot = async (): Promise<void> => {
      while (await schedule(takeOne));
    };
    const ends = await Promise.allSettled(Array.from({ length: this.slots }, fillSlot));
    for (const end of ends) if (end.status === "rejected") throw end.reason;
  }

  /** Yields the results in the order of `items`, running only a few calls ahead of the consumer. */
  async *inOrder<Item, Result>(
    items: Iterable<Item>,
    start: (item: Item) => Promise<Result>,
  ): AsyncGenerator<Result> {
    const ahead: Promise<Result>[] = [];
    for (const item of items) {
      const call = start(item);
      // The call may reject before it is awaited below, which must not count as an unhandled rejection.
      call.catch(() => undefined);
      if (ahead.push(call) >= CALLS_AHEAD * this.slots) yield* ahead.splice(0, 1);
    }
    yield* ahead;
  }

  /** Terminates a thread. Its calls reject with `Crash`. */
  endThread(threadId: number): void {
    void this.#piscina.threads.find((thread) => thread.threadId === threadId)?.terminate();
  }

  close(): Promise<void> {
    this.#closed = true;
    return this.#piscina.destroy();
  }
}
