// How the main thread sees that an episode is alive, even while its worker thread is stuck in a loop.
import { threadId } from "node:worker_threads";

/** Two integers in shared memory: the id of the episode's thread (0 until it starts) and a count of its steps. */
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
 * Calls `hung` after `seconds` without a beat, not counting time while `excused`, and returns a function that stops
 * watching. It counts checks instead of reading a clock, so suspending the process does not look like a hang.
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
