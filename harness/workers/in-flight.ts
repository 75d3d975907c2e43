// How many episodes run at once, and on how many threads.
import { serverLimit } from "../../policies/remote/greeting.ts";
import { ConcurrencyLimiter } from "./concurrency-limiter.ts";
import type { Host } from "./host.ts";
import type { Job } from "./job.ts";
import { WorkerPool } from "./pool.ts";

/** Episodes that each thread interleaves, so that GPU batches fill and a core has work while it waits for a server. */
const INTERLEAVED = 16;
/** Episodes per thread that keep simulating while the others wait for a vision-language model. */
const SPARE_EPISODES = 3;

export const ONE_AT_A_TIME =
  "The server gets one episode at a time. `probe` says whether it is safe to raise that with --concurrency";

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
    return { pool, limiter: new ConcurrencyLimiter(pool.slots, pool.slots) };
  }
  const most = asked ?? Math.min(serverLimit(server, undefined), workers * INTERLEAVED);
  const threads = Math.min(workers, most);
  const pool = new WorkerPool(calls, threads, Math.ceil(most / threads));
  return { pool, limiter: new ConcurrencyLimiter(asked ?? pool.workers, most, server.timeout) };
}
