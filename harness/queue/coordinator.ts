// The run's side of a queue. Only the run folder records what is done, so lost Redis data and repeat deliveries are safe.

import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { ServerChanged } from "../../policies/remote/greeting.ts";
import { type EpisodeKey, keyOf } from "../../results/record.ts";
import { cachedAssetsIn } from "../../results/store/imported-assets.ts";
import type { PackedRecord } from "../../results/store/records.ts";
import type { Task } from "../../scenes/task/task.ts";
import { COMMAND } from "../../sim/command-name.ts";
import { sha256 } from "../../sim/sha256.ts";
import type { Observer } from "../observer.ts";
import { errorEpisode } from "../run/episode-runner.ts";
import type { Schedule } from "../run/schedule.ts";
import { nameOf, type Offer, OfferBoard } from "./board.ts";
import { type EpisodeQueue, RedisConnection } from "./redis.ts";
import { ServerWatch } from "./server-watch.ts";

/** Decodes a delivered record. Assets are named by their hash here, so that a worker cannot choose a file path. */
function decodeRecord({ record, assets }: { record: string; assets: string[] }): PackedRecord {
  const files = assets.map((text) => Buffer.from(text, "base64"));
  const packed = Buffer.from(record, "base64");
  return {
    bytes: packed,
    cached: cachedAssetsIn(gunzipSync(packed).toString()),
    assets: Object.fromEntries(files.map((bytes) => [sha256(gunzipSync(bytes)), bytes])),
  };
}

/** The most episodes in Redis at once. This bounds its memory, and the episodes in flight over all workers. */
const WINDOW = 2000;
const FETCHED_AT_ONCE = 50;
const POLL_MILLISECONDS = 100;
const RENEW_MILLISECONDS = 1000;
/** An episode that ends in an error is handed out once more, as the fault may be one worker's. */
const ATTEMPTS = 2;

/** The episodes that are in Redis and not yet collected, by job id. */
type Outstanding = Map<string, EpisodeKey>;

const idOf = (key: EpisodeKey): string => `e${sha256(keyOf(key)).slice(0, 24)}`;

/** Safe to repeat, since BullMQ ignores a known job id. The limit is set each time in case Redis has lost it. */
async function add(queue: EpisodeQueue, episodes: Outstanding, limit: number): Promise<void> {
  await queue.setGlobalConcurrency(limit);
  await queue.addBulk(
    [...episodes].map(([jobId, data]) => ({ name: "episode", data, opts: { jobId, attempts: ATTEMPTS } })),
  );
}

/** Stores the episodes that have ended, and says whether there were any. */
async function collect(
  queue: EpisodeQueue,
  outstanding: Outstanding,
  tasks: readonly Task[],
  schedule: Schedule,
  server: ServerWatch,
): Promise<boolean> {
  const jobs = (await queue.getJobs(["completed", "failed"], 0, FETCHED_AT_ONCE - 1, true)).filter(Boolean);
  for (const { id = "", data: key, returnvalue: delivery, failedReason } of jobs) {
    if (!outstanding.delete(id)) continue;
    if (delivery && "serverChanged" in delivery) throw new ServerChanged(delivery.serverChanged);
    if (delivery?.greeted) server.checkGreeting(delivery.greeted);
    schedule.add(
      delivery
        ? { result: delivery.result, record: decodeRecord(delivery) }
        : errorEpisode(
            tasks.find((task) => task.id === key.task) as Task,
            key,
            failedReason.replace(/^job stalled.*/, "each worker that took the episode died or hung"),
          ),
    );
  }
  await Promise.all(jobs.map(({ id = "" }) => queue.remove(id)));
  return jobs.length > 0;
}

/** Hands a run's episodes to workers and collects their results. Call `close` when done. */
export class Coordinator {
  readonly #connection: RedisConnection;
  readonly #board: OfferBoard;
  readonly #observer: Observer;
  readonly #concurrency: number | undefined;

  private constructor(connection: RedisConnection, observer: Observer, concurrency: number | undefined) {
    this.#concurrency = concurrency;
    this.#connection = connection;
    this.#board = new OfferBoard(connection);
    this.#observer = observer;
  }

  static async connect(
    address: string,
    { timeout, concurrency }: { timeout?: number; concurrency?: number },
    observer: Observer,
  ): Promise<Coordinator> {
    return new Coordinator(await RedisConnection.open(address, timeout, observer), observer, concurrency);
  }

  /** Returns once the schedule needs no more episodes. */
  async handOut(run: Omit<Offer, "concurrency">, schedule: Schedule): Promise<void> {
    const offer = { ...run, concurrency: this.#concurrency };
    const name = nameOf(offer);
    const queue = this.#connection.queue(name);
    const pending = schedule.pending();
    const outstanding: Outstanding = new Map();
    const server = new ServerWatch(offer, schedule, this.#observer);
    const limit = (): number => Math.min(WINDOW, server.limit);
    const refill = async (): Promise<void> => {
      const fresh: Outstanding = new Map();
      while (outstanding.size < WINDOW) {
        const { done, value: key } = pending.next();
        if (done) break;
        for (const each of [outstanding, fresh]) each.set(idOf(key), key);
      }
      if (fresh.size > 0) await add(queue, fresh, limit());
    };
    const renew = async (): Promise<void> => {
      await queue.setGlobalConcurrency(limit());
      await this.#board.post(offer);
      if ((await queue.getJobCountByTypes("waiting", "active", "completed", "failed")) < outstanding.size)
        await add(queue, outstanding, limit());
      await this.#relayNotes(name);
    };
    const all = async (): Promise<void> => {
      await this.#board.sweep();
      await refill();
      if (outstanding.size > 0)
        this.#observer.onNote?.(
          `Waiting for workers. Start each with: ${COMMAND} worker --queue ${this.#connection.name}`,
        );
      for (let due = 0; outstanding.size > 0 && !schedule.isDecided; await refill()) {
        if (performance.now() >= due) {
          await renew();
          due = performance.now() + RENEW_MILLISECONDS;
        }
        if (!(await collect(queue, outstanding, offer.tasks, schedule, server)))
          await sleep(POLL_MILLISECONDS);
      }
    };
    const end = async (): Promise<void> => {
      await this.#relayNotes(name);
      await queue.close();
      await this.#board.end(name);
    };
    await this.#connection.guarded(
      all().then(end, async (thrown) => {
        // Results left in Redis may come from the changed policy, so they must not reach a resumed run.
        if (thrown instanceof ServerChanged) await end();
        throw thrown;
      }),
    );
  }

  async #relayNotes(name: string): Promise<void> {
    for (const note of await this.#board.notes(name)) this.#observer.onNote?.(note);
  }

  close(): void {
    this.#connection.close();
  }
}
