// Runs advertise their work to workers through a few Redis keys, next to BullMQ's own.
import { withoutKeys } from "../../policies/secrets.ts";
import { drawnAssetsIn } from "../../results/store/format/assets.ts";
import type { Manifest } from "../../results/store/manifest.ts";
import type { Task } from "../../scenes/task/task.ts";
import { assetIn, cacheFolder, readAsset, storeAsset } from "../../sim/assets.ts";
import { InfrastructureError } from "../../sim/errors.ts";
import { sha256 } from "../../sim/sha256.ts";
import type { Job } from "../workers/job.ts";
import { PREFIX, type RedisConnection } from "./redis.ts";

/** Everything that a worker needs to join a run, except model and module files, which it must have locally. */
export interface Offer {
  manifest: Manifest;
  job: Job;
  tasks: Task[];
  /** The run's `--concurrency`, which counts for a policy server over all workers. */
  concurrency?: number;
}

/** A sorted set of run names, scored by the time at which each run's offer was last renewed. */
const RUNS = `${PREFIX}:runs`;
const key = (name: string, what: "offer" | "assets" | "ended" | "notes"): string =>
  `${PREFIX}:${what}:${name}`;

/** An offer expires if its run has not renewed it for this long. */
const OFFER_SECONDS = 20;
/** How long the keys of a run that was killed wait for it to be resumed. */
const KEPT_SECONDS = 86_400;

/** Stays the same on resuming, so a run finds what workers finished meanwhile. The greeting is stored later. */
export const nameOf = ({ manifest }: Offer): string =>
  sha256(JSON.stringify({ ...manifest, hashes: { ...manifest.hashes, greeting: undefined } })).slice(0, 16);

/** Removes API keys before the job goes to Redis. Each worker supplies its own. */
const jobWithoutKeys = ({ server, vlm, ...job }: Job): Job => ({
  ...job,
  server: server && { ...server, address: withoutKeys(server.address) },
  vlm: vlm && { ...vlm, baseUrl: withoutKeys(vlm.baseUrl), fields: withoutKeys(vlm.fields) },
});

const plainTasks = (tasks: readonly Task[]): object[] =>
  tasks.map((task) => ({ ...task, kinds: [...task.kinds] }));

/** The hashes of the users' own meshes and textures. */
const assetsOf = ({ tasks }: Offer): string[] => drawnAssetsIn(JSON.stringify(plainTasks(tasks)));

export class OfferBoard {
  readonly #connection: RedisConnection;
  readonly #redis: RedisConnection["redis"];

  constructor(connection: RedisConnection) {
    this.#connection = connection;
    this.#redis = connection.redis;
  }

  /** Posts or renews an offer. Redis may have lost it at any time, for example in a restart. */
  async post(offer: Offer): Promise<void> {
    const name = nameOf(offer);
    if (!(await this.#redis.expire(key(name, "offer"), OFFER_SECONDS))) {
      for (const hash of assetsOf(offer)) await this.#redis.hset(key(name, "assets"), hash, readAsset(hash));
      const tasks = plainTasks(offer.tasks);
      const job = jobWithoutKeys(offer.job);
      await this.#redis.del(key(name, "ended"));
      await this.#redis.set(
        key(name, "offer"),
        JSON.stringify({ ...offer, job, tasks }),
        "EX",
        OFFER_SECONDS,
      );
    }
    await this.#redis.zadd(RUNS, Date.now(), name);
  }

  /** Copies the run's meshes and textures that this machine lacks into its cache. */
  async fetchAssets(offer: Offer): Promise<void> {
    for (const hash of assetsOf(offer)) {
      if (assetIn(cacheFolder(), hash)) continue;
      const bytes = await this.#redis.hgetBuffer(key(nameOf(offer), "assets"), hash);
      if (!bytes || sha256(bytes) !== hash)
        throw new InfrastructureError(
          `Redis has lost a mesh or texture of the run's tasks (${hash}). If the run goes on, start this worker again`,
        );
      storeAsset(bytes);
    }
  }

  async end(name: string): Promise<void> {
    await this.#redis.set(key(name, "ended"), "", "EX", KEPT_SECONDS);
    await this.#redis.del(key(name, "offer"), key(name, "notes"));
    await this.#clear(name);
  }

  async #clear(name: string): Promise<void> {
    await this.#redis.del(key(name, "assets"));
    const queue = this.#connection.queue(name);
    await queue.obliterate({ force: true });
    await queue.close();
  }

  /** Deletes the queues of runs that have not been renewed for `KEPT_SECONDS`. */
  async sweep(): Promise<void> {
    for (const name of await this.#redis.zrangebyscore(RUNS, 0, Date.now() - 1000 * KEPT_SECONDS)) {
      await this.#clear(name);
      await this.#redis.zrem(RUNS, name);
    }
  }

  async stateOf(name: string): Promise<"offered" | "ended" | "gone"> {
    if (await this.#redis.exists(key(name, "offer"))) return "offered";
    return (await this.#redis.exists(key(name, "ended"))) ? "ended" : "gone";
  }

  /** When the offer was last renewed, by the clock of the run's machine. */
  renewedAt(name: string): Promise<string | null> {
    return this.#redis.zscore(RUNS, name);
  }

  /** The oldest run's offer, with its stored name, since another version may compute `nameOf` differently. */
  async first(): Promise<{ name: string; offer: Offer } | undefined> {
    const names = await this.#redis.zrangebyscore(RUNS, 0, "+inf");
    const posted = names.length > 0 ? await this.#redis.mget(names.map((name) => key(name, "offer"))) : [];
    const [first] = posted
      .flatMap((json, i) => (json ? [{ name: names[i], offer: JSON.parse(json) as Offer }] : []))
      .sort((a, b) => Date.parse(a.offer.manifest.createdAt) - Date.parse(b.offer.manifest.createdAt));
    for (const task of first?.offer.tasks ?? []) task.kinds = new Map(task.kinds);
    return first;
  }

  /** Sends a worker's note to the run, which shows it to the user. */
  async tell(name: string, note: string): Promise<void> {
    await this.#redis
      .multi()
      .rpush(key(name, "notes"), note)
      .expire(key(name, "notes"), OFFER_SECONDS)
      .exec();
  }

  async notes(name: string): Promise<string[]> {
    const notes = await this.#redis.lrange(key(name, "notes"), 0, -1);
    if (notes.length > 0) await this.#redis.ltrim(key(name, "notes"), notes.length, -1);
    return notes;
  }
}
