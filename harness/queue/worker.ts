// A worker's end of a queue: it serves the runs that are offered, one at a time.
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { ServerChanged } from "../../policies/remote/greeting.ts";
import { nameOf as episodeName } from "../../results/record.ts";
import type { Ended } from "../../results/store/run-writer.ts";
import type { Task } from "../../scenes/task/task.ts";
import { strictObject } from "../../scenes/task/yaml-file.ts";
import { InfrastructureError, messageOf } from "../../sim/errors.ts";
import type { Observer } from "../observer.ts";
import { ERRORS_TO_GIVE_UP, Runner } from "../run/attempt.ts";
import { type RunResources, withResources } from "../run/resources.ts";
import { identify } from "../run/setup/identity.ts";
import { hashTask } from "../run/setup/manifest.ts";
import { FIELDS } from "../run/setup/option-table.ts";
import { checkOptions } from "../run/setup/options.ts";
import { VERSIONS } from "../versions.ts";
import { withHostPort } from "../workers/host.ts";
import { localJob, refuseOther } from "./admission.ts";
import { Board, nameOf, type Offer } from "./board.ts";
import { Link } from "./link.ts";

const base64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString("base64");

const { policy, planner, grounding, switching, verifier, cache, device, workers, concurrency, timeout } =
  FIELDS;
const schema = strictObject({
  queue: z.string(),
  ...{ policy, planner, grounding, switching, verifier, cache, device, workers, concurrency, timeout },
  once: z.boolean().optional(),
});
type Options = z.output<typeof schema>;

const POLL_MILLISECONDS = 250;
/** A run's offer goes missing for a while when Redis restarts, or the run is killed and resumed. */
const MISSING_POLLS = 60_000 / POLL_MILLISECONDS;
const WHO = `Worker ${process.pid} on ${hostname()}`;

interface Engagement {
  link: Link;
  board: Board;
  offer: Offer;
  options: Options;
  observer: Observer;
}

/** Returns how many episodes it delivered, once the run has ended or another is offered in its place. */
async function takeEpisodes(
  { link, board, offer, options, observer }: Engagement,
  resources: RunResources,
): Promise<number> {
  const name = nameOf(offer);
  const tasks = new Map(offer.tasks.map((task) => [task.id, task]));
  const runner = new Runner(resources, offer.manifest.hashes);
  const { greetingHash, concurrency } = resources.job.server ?? {};
  const greeted = greetingHash ? { greetingHash, concurrency } : undefined;
  let [delivered, leaving] = [0, false];
  let fatal: Error | undefined;
  const worker = link.worker(name, resources.pacer.limit, async ({ data: key }) => {
    let ended: Ended;
    try {
      ended = await runner.run(tasks.get(key.task) as Task, key);
    } catch (thrown) {
      if (thrown instanceof ServerChanged) return { serverChanged: thrown.message };
      // This machine's files have changed. It leaves, and its episodes pass to others.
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
    // A worker that can only fail must not use up the attempts of every episode. The ones that it holds pass to others.
    if (fatal) await new Promise(() => undefined);
    throw new Error(result.message ?? "");
  });
  try {
    for (let missing = 0; missing < MISSING_POLLS; await sleep(POLL_MILLISECONDS)) {
      if (fatal) throw fatal;
      worker.concurrency = resources.pacer.limit;
      const state = await link.patiently(board.stateOf(name));
      if (state === "ended" || (state === "gone" && !options.once && (await link.patiently(board.first()))))
        break;
      missing = state === "gone" ? missing + 1 : 0;
    }
    return delivered;
  } finally {
    leaving = true;
    await link.patiently(worker.close(true));
  }
}

async function serve(engagement: Engagement): Promise<number> {
  const { link, board, offer, options, observer } = engagement;
  const { settings } = offer.manifest;
  // First, since another version's offer may mean something else.
  refuseOther(offer, { versions: VERSIONS });
  const planned = localJob(offer, options);
  // Before any module is loaded.
  refuseOther(offer, {
    hashes: (await identify(planned)).hashes,
    tasks: offer.tasks.map((task) => ({ ...task, hash: hashTask(task) })),
  });
  const chosen = settings.provider ? checkOptions(device, options.device ?? settings.provider) : undefined;
  const withDevice = {
    workers: options.workers,
    concurrency: options.concurrency ?? (planned.server && offer.concurrency),
    device: chosen,
    preset: settings.preset ?? undefined,
  };
  return withResources(planned, withDevice, Number.POSITIVE_INFINITY, observer, async (resources) => {
    const { job, host, pool } = resources;
    const fingerprints = await withHostPort(host, (port) =>
      pool.call("prepare", { job, tasks: [], seed: 0, port }),
    );
    const greeting = job.server?.greetingHash;
    if (greeting && offer.manifest.hashes.greeting)
      refuseOther(offer, { hashes: { ...offer.manifest.hashes, greeting } });
    refuseOther(offer, { fingerprints, settings: { ...settings, provider: job.model?.provider ?? null } });
    await link.patiently(
      board.tell(
        nameOf(offer),
        `${WHO} has joined, with ${pool.workers} thread${pool.workers === 1 ? "" : "s"}`,
      ),
    );
    observer.onNote?.(`Serving the run of ${settings.policy} that began at ${offer.manifest.createdAt}`);
    return takeEpisodes(engagement, resources);
  });
}

/** An offer outlasts a run that was stopped or killed, so one counts only once it is seen to be renewed. */
async function liveOffer(link: Link, board: Board): Promise<Offer> {
  for (; ; await sleep(POLL_MILLISECONDS)) {
    const first = await link.patiently(board.first());
    if (!first) continue;
    const { name, offer } = first;
    const seen = await link.patiently(board.renewedAt(name));
    for (; (await link.patiently(board.stateOf(name))) === "offered"; await sleep(POLL_MILLISECONDS))
      if ((await link.patiently(board.renewedAt(name))) !== seen) return offer;
  }
}

/** Serves runs until it is stopped, or with `once` until the first has ended. Returns how many episodes it delivered. */
export async function work(given: unknown, observer: Observer): Promise<number> {
  const options = checkOptions(schema, given);
  const link = await Link.open(options.queue, options.timeout, observer);
  const board = new Board(link);
  try {
    for (;;) {
      observer.onNote?.(`Waiting for a run on ${link.name}`);
      const offer = await liveOffer(link, board);
      const name = nameOf(offer);
      const delivered = await serve({ link, board, offer, options, observer }).catch(async (thrown) => {
        await link.patiently(board.tell(name, `${WHO} has left: ${messageOf(thrown)}`));
        throw thrown;
      });
      if (options.once) return delivered;
    }
  } finally {
    link.close();
  }
}
