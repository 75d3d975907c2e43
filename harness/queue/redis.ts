// The connection to Redis that a run and its workers share. This is the one place that loads BullMQ and its client.
import { once } from "node:events";
import { type Processor, Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import type { ServerIdentity } from "../../policies/remote/greeting.ts";
import type { EpisodeKey, EpisodeResult } from "../../results/record.ts";
import { InfrastructureError, InputError, messageOf } from "../../sim/errors.ts";
import type { Observer } from "../observer.ts";

/** What a worker hands back: an episode, or why the whole run must stop. */
export type Delivery =
  | {
      result: EpisodeResult;
      /** The gzipped record in base64. Its assets are encoded the same way. */
      record: string;
      assets: string[];
      /** What the worker's policy server said on connecting. The run itself may be unable to reach that server. */
      greeted?: Pick<ServerIdentity, "greetingHash" | "concurrency">;
    }
  | { serverChanged: string };

export type EpisodeQueue = Queue<EpisodeKey, Delivery>;

export const PREFIX = "tableloop";
const PASSWORD_VARIABLE = "TABLELOOP_REDIS_PASSWORD";
const GREETING_SECONDS = 10;
const OUTAGE_SECONDS = 300;
const RECONNECT_MILLISECONDS = 500;
/** A worker that has not renewed its lock on an episode for this long counts as dead, and another gets the episode. */
const HOLD_MILLISECONDS = 6000;
/** Once this many workers have died on one episode, the episode counts as the cause and becomes an error. */
const MOST_LOST_WORKERS = 4;

/** The error messages never quote the address, since it may contain a password. */
function readAddress(typed: string): URL {
  const url = URL.canParse(typed.trim()) ? new URL(typed.trim()) : undefined;
  if (!url?.hostname || !["redis:", "rediss:"].includes(url.protocol) || !/^\/?\d*$/.test(url.pathname))
    throw new InputError(
      `--queue: cannot read the address. Give one like redis://HOST:6379, and any password in the variable ${PASSWORD_VARIABLE}`,
    );
  try {
    decodeURIComponent(`${url.username}:${url.password}`);
  } catch {
    throw new InputError(
      `--queue: write a % in the address as %25, or put the password in the variable ${PASSWORD_VARIABLE}`,
    );
  }
  return url;
}

/** A connection that reconnects automatically, holding commands until it is back. Call `close` when done. */
export class RedisConnection {
  readonly redis: Redis;
  /** The address, without a password. */
  readonly name: string;
  /** The `reject` functions of pending `guarded` calls, which are called if an outage lasts too long. */
  readonly #waiting = new Set<(error: Error) => void>();
  #outage: NodeJS.Timeout | undefined;
  #lost: Error | undefined;

  private constructor(url: URL) {
    this.name = `${url.protocol}//${url.host}${url.pathname}`;
    this.redis = new Redis(url.href, {
      password: process.env[PASSWORD_VARIABLE],
      lazyConnect: true,
      maxRetriesPerRequest: null,
      retryStrategy: () => RECONNECT_MILLISECONDS,
      keepAlive: 1000 * GREETING_SECONDS,
    });
  }

  /** `timeout` is the wait in seconds for the first answer, and for Redis to come back. */
  static async open(
    typed: string,
    timeout: number | undefined,
    observer: Observer,
  ): Promise<RedisConnection> {
    const connection = new RedisConnection(readAddress(typed));
    const { redis, name } = connection;
    redis.on("error", () => undefined);
    try {
      const signal = AbortSignal.timeout(Math.ceil(1000 * (timeout ?? GREETING_SECONDS)));
      redis.connect().catch(() => undefined);
      await once(redis, "ready", { signal });
    } catch (thrown) {
      redis.disconnect();
      const cause =
        thrown instanceof Error && thrown.name === "AbortError"
          ? "it does not answer"
          : messageOf(thrown) || (thrown as NodeJS.ErrnoException).code;
      throw new InputError(
        `cannot use Redis at ${name}: ${cause}${/NOAUTH|WRONGPASS/.test(`${cause}`) ? ` Put its password in the variable ${PASSWORD_VARIABLE}` : ""}`,
      );
    }
    connection.#watch(timeout ?? OUTAGE_SECONDS, observer);
    return connection;
  }

  #watch(seconds: number, observer: Observer): void {
    this.redis.on("reconnecting", () => {
      if (this.#outage) return;
      observer.onNote?.(`The connection to ${this.name} broke. Waiting up to ${seconds} s for it`);
      this.#outage = setTimeout(() => {
        this.#lost = new InfrastructureError(
          `Redis at ${this.name} has been away for ${seconds} s. The same command resumes`,
        );
        for (const reject of this.#waiting) reject(this.#lost);
      }, 1000 * seconds);
    });
    this.redis.on("ready", () => {
      clearTimeout(this.#outage);
      this.#outage = undefined;
      observer.onNote?.(`${this.name} is back`);
    });
  }

  /** Awaits Redis commands, and throws `InfrastructureError` if Redis stays down or refuses one. */
  guarded<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#lost) reject(this.#lost);
      this.#waiting.add(reject);
      work
        .then(resolve, (thrown) =>
          reject(
            thrown?.name === "ReplyError"
              ? new InfrastructureError(`Redis at ${this.name} refused a command: ${thrown.message}`)
              : thrown,
          ),
        )
        .finally(() => this.#waiting.delete(reject));
    });
  }

  queue(name: string): EpisodeQueue {
    // Errors are ignored here because `#watch` already reports an outage.
    return new Queue<EpisodeKey, Delivery>(name, { connection: this.redis, prefix: PREFIX }).on(
      "error",
      () => undefined,
    );
  }

  worker(
    name: string,
    concurrency: number,
    work: Processor<EpisodeKey, Delivery>,
  ): Worker<EpisodeKey, Delivery> {
    return new Worker(name, work, {
      connection: this.redis,
      prefix: PREFIX,
      concurrency,
      lockDuration: HOLD_MILLISECONDS,
      stalledInterval: HOLD_MILLISECONDS / 3,
      maxStalledCount: MOST_LOST_WORKERS - 1,
      runRetryDelay: RECONNECT_MILLISECONDS,
    }).on("error", () => undefined);
  }

  close(): void {
    clearTimeout(this.#outage);
    this.redis.disconnect();
  }
}
