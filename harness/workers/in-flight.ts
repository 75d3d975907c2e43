// How many episodes run at once, and on how many threads.
import type { ServerSettings } from "../../policies/remote/policy.ts";
import { ConcurrencyLimiter } from "./concurrency-limiter.ts";
import type { Host } from "./host.ts";
import type { Job } from "./job.ts";
import { WorkerPool } from "./pool.ts";

/** Episodes that each worker interleaves, so that a GPU's batches fill, and a core has work while a server thinks. */
const INTERLEAVED = 16;
/** Beside those that wait for a vision-language model's answer. */
const SPARE_EPISODES = 3;

export const ONE_AT_A_TIME =
  "The server gets one episode at a time. `probe` says whether it is safe to raise that with --concurrency";

/**
 * The most episodes that a server gets at once, over all threads and machines. It may keep one state for all its
 * clients, as a policy with a queue of actions does, so it gets one unless someone says that it can take more.
 */
export function serverLimit(
  { preset, concurrency }: Pick<ServerSettings, "preset" | "concurrency">,
  asked: number | undefined,
): number {
  const declared = [preset.concurrency, concurrency].filter((limit) => limit !== undefined);
  return asked ?? (declared.length > 0 ? Math.min(...declared) : 1);
}

/** `calls` is how many the pool will get, and `asked` is the user's `--concurrency`. */
export function openPool(
  { server, vlm }: Job,
  { infer }: Host,
  calls: number,
  workers: number,
  asked: number | undefined,
): { pool: WorkerPool; limiter: ConcurrencyLimiter } {
  if (!server) {
    const waiting = vlm ? SPARE_EPISODES + Math.ceil(vlm.maxCalls / workers) : 1;
    const pool = new WorkerPool(calls, workers, asked ?? (infer ? INTERLEAVED : waiting));
    return { pool, limiter: new ConcurrencyLimiter(pool.lanes, pool.lanes) };
  }
  const most = asked ?? Math.min(serverLimit(server, undefined), workers * INTERLEAVED);
  const threads = Math.min(workers, most);
  const pool = new WorkerPool(calls, threads, Math.ceil(most / threads));
  return { pool, limiter: new ConcurrencyLimiter(asked ?? pool.workers, most, server.timeout) };
}
