// The worker's side of a queue. It serves the runs that are offered, one at a time.
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { ServerChanged } from "../../policies/remote/greeting.ts";
import { nameOf as episodeName } from "../../results/record.ts";
import type { FinishedEpisode } from "../../results/store/run-writer.ts";
import type { Task } from "../../scenes/task/task.ts";
import { strictObject } from "../../scenes/task/yaml-file.ts";
import { InfrastructureError, messageOf } from "../../sim/errors.ts";
import type { Observer } from "../observer.ts";
import { EpisodeRunner, ERRORS_TO_GIVE_UP } from "../run/episode-runner.ts";
import { type RunResources, withResources } from "../run/resources.ts";
import { identify } from "../run/setup/identity.ts";
import { hashTask } from "../run/setup/manifest.ts";
import { FIELDS } from "../run/setup/option-table.ts";
import { checkOptions } from "../run/setup/options.ts";
import { VERSIONS } from "../versions.ts";
import { withHostPort } from "../workers/host.ts";
import { localJob, refuseIfDifferent, refuseIfNoGoalModules, refuseIfNotImported } from "./admission.ts";
import { nameOf, type Offer, OfferBoard } from "./board.ts";
import { RedisConnection } from "./redis.ts";

const base64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString("base64");

const { policy, planner, grounding, switching, verifier, cache, device, workers, concurrency, timeout } =
  FIELDS;
const schema = strictObject({
  queue: z.string(),
  agent: FIELDS.agent,
  ...{ policy, planner, grounding, switching, verifier, cache, device, workers, concurrency, timeout },
  once: z.boolean().optional(),
});
type Options = z.output<typeof schema>;

const POLL_MILLISECONDS = 250;
/** A run's offer goes missing for a while when Redis restarts, or the run is killed and resumed. */
const MISSING_POLLS = 60_000 / POLL_MILLISECONDS;
const WHO = `Worker ${process.pid} on ${hostname()}`;

interface WorkerContext {
  connection: RedisConnection;
  board: OfferBoard;
  offer: Offer;
  options: Options;
  observer: Observer;
}

/** Returns how many episodes it delivered, once the run has ended or another is offered in its place. */
async function takeEpisodes(
  { connection, board, offer, options, observer }: WorkerContext,
  resources: RunResources,
): Promise<number> {
  const name = nameOf(offer);
  const tasks = new Map(offer.tasks.map((task) => [task.id, task]));
  const runner = new EpisodeRunner(resources, offer.manifest.hashes);
  const { greetingHash, concurrency } = resources.job.server ?? {};
  const greeted = greetingHash ? { greetingHash, concurrency } : undefined;
  let [delivered, leaving] = [0, false];
  let fatal: Error | undefined;
  const worker = connection.worker(name, resources.limiter.limit, async ({ data: key }) => {
    let ended: FinishedEpisode;
    try {
      ended = await runner.run(tasks.get(key.task) as Task, key);
    } catch (thrown) {
      if (thrown instanceof ServerChanged) return { serverChanged: thrown.message };
      // This machine's files have changed. Never resolve: the worker exits, and its episodes pass to other workers.
      fatal ??= thrown as Error;
      return new Promise<never>(() => undefined);
    }
    const { result, record } = ended;
    if (!leaving)
      observer.onNote?.(`${episodeName(key)}: ${record ? result.outcome : `error: ${result.message}`}`);
    if (record) {
      delivered++;
      return {
        result,
        record: base64(record.bytes),
        assets: Object.values(record.assets).map(base64),
        greeted,
      };
    }
    fatal ??=
      resources.host.chat?.refusal ??
      (runner.serverIsGone
        ? new InfrastructureError(
            `${ERRORS_TO_GIVE_UP} episodes in a row ended in errors. The last: ${result.message}`,
          )
        : undefined);
    // A worker that can only fail must not use up each episode's attempts, so it waits to exit and lets others retry.
    if (fatal) await new Promise(() => undefined);
    throw new Error(result.message ?? "");
  });
  try {
    for (let missing = 0; missing < MISSING_POLLS; await sleep(POLL_MILLISECONDS)) {
      if (fatal) throw fatal;
      worker.concurrency = resources.limiter.limit;
      const state = await connection.guarded(board.stateOf(name));
      if (
        state === "ended" ||
        (state === "gone" && !options.once && (await connection.guarded(board.first())))
      )
        break;
      missing = state === "gone" ? missing + 1 : 0;
    }
    return delivered;
  } finally {
    leaving = true;
    await connection.guarded(worker.close(true));
  }
}

async function serve(context: WorkerContext): Promise<number> {
  const { connection, board, offer, options, observer } = context;
  const { settings } = offer.manifest;
  // Check the versions first, since another version's offer may have a different format.
  refuseIfDifferent(offer, { versions: VERSIONS });
  refuseIfNotImported(offer);
  await connection.guarded(board.fetchAssets(offer));
  const planned = await localJob(offer, options);
  // Check the file hashes before any of the user's modules is loaded.
  refuseIfDifferent(offer, {
    hashes: (await identify(planned)).hashes,
    tasks: offer.tasks.map((task) => ({ ...task, hash: hashTask(task) })),
  });
  await refuseIfNoGoalModules(offer);
  const chosen = settings.provider ? checkOptions(device, options.device ?? settings.provider) : undefined;
  const withDevice = {
    workers: options.workers,
    concurrency: options.concurrency ?? (planned.server && offer.concurrency),
    device: planned.checkpoint ? options.device : chosen,
    preset: settings.preset ?? undefined,
  };
  return withResources(planned, withDevice, Number.POSITIVE_INFINITY, observer, async (resources) => {
    const { job, host, pool } = resources;
    const fingerprints = await withHostPort(host, (port) =>
      pool.call("prepare", { job, tasks: offer.tasks.filter(({ imported }) => imported), seed: 0, port }),
    );
    const greeting = job.server?.greetingHash;
    if (greeting && offer.manifest.hashes.greeting)
      refuseIfDifferent(offer, { hashes: { ...offer.manifest.hashes, greeting } });
    refuseIfDifferent(offer, {
      fingerprints,
      settings: { ...settings, provider: job.model?.provider ?? null },
    });
    await connection.guarded(
      board.tell(
        nameOf(offer),
        `${WHO} has joined, with ${pool.workers} thread${pool.workers === 1 ? "" : "s"}`,
      ),
    );
    observer.onNote?.(`Serving the run of ${settings.policy} that began at ${offer.manifest.createdAt}`);
    return takeEpisodes(context, resources);
  });
}

/** Waits for an offer that is being renewed. An offer stays in Redis for a while after its run is killed. */
async function liveOffer(connection: RedisConnection, board: OfferBoard): Promise<Offer> {
  for (; ; await sleep(POLL_MILLISECONDS)) {
    const first = await connection.guarded(board.first());
    if (!first) continue;
    const { name, offer } = first;
    const seen = await connection.guarded(board.renewedAt(name));
    for (; (await connection.guarded(board.stateOf(name))) === "offered"; await sleep(POLL_MILLISECONDS))
      if ((await connection.guarded(board.renewedAt(name))) !== seen) return offer;
  }
}

/** Serves runs until it is stopped, or with `once` until the first has ended. Returns how many episodes it delivered. */
export async function work(given: unknown, observer: Observer): Promise<number> {
  const options = checkOptions(schema, given);
  const connection = await RedisConnection.open(options.queue, options.timeout, observer);
  const board = new OfferBoard(connection);
  try {
    for (;;) {
      observer.onNote?.(`Waiting for a run on ${connection.name}`);
      const offer = await liveOffer(connection, board);
      const name = nameOf(offer);
      const delivered = await serve({ connection, board, offer, options, observer }).catch(async (thrown) => {
        await connection.guarded(board.tell(name, `${WHO} has left: ${messageOf(thrown)}`));
        throw thrown;
      });
      if (options.once) return delivered;
    }
  } finally {
    connection.close();
  }
}
