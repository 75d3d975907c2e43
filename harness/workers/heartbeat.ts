// How the main thread sees that an episode is alive, even while its worker thread is stuck in a loop.
import { threadId } from "node:worker_threads";

/** In shared memory: the thread that runs the episode, or 0 until one does, and a count of its steps. */
export type Heartbeat = Int32Array;

const [THREAD, BEATS] = [0, 1];
const CHECKS = 10;

export const newHeartbeat = (): Heartbeat =>
  new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));

export function beat(heartbeat: Heartbeat): void {
  Atomics.store(heartbeat, THREAD, threadId);
  Atomics.add(heartbeat, BEATS, 1);
}

/**
 * Calls `hung` once there was no beat for `seconds`, leaving out the time in which the episode is `excused`. It counts
 * its checks and reads no clock, so a suspended process does not wake to find all hung. Returns how to stop it.
 */
export function watch(
  heartbeat: Heartbeat,
  seconds: number,
  excused: () => boolean,
  hung: (threadId: number) => void,
): () => void {
  let [seen, quiet] = [0, 0];
  const timer = setInterval(
    () => {
      const beats = Atomics.load(heartbeat, BEATS);
      quiet = beats === 0 || beats !== seen || excused() ? 0 : quiet + 1;
      seen = beats;
      if (quiet === CHECKS) hung(Atomics.load(heartbeat, THREAD));
    },
    (1000 * seconds) / CHECKS,
  );
  return () => clearInterval(timer);
}
