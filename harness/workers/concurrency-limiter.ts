import pLimit, { type LimitFunction } from "p-limit";
import { clamp } from "../../sim/pose.ts";

/** An answer is late once it takes this long and twice as long as the quickest, or this share of the timeout. */
const LATE_SECONDS = 1;
const TIMEOUT_SHARE = 0.25;

/**
 * How many episodes may be in flight. It rises while a policy server keeps up, and falls when answers come late: a server that
 * answers one request at a time gains nothing from a long line, and would miss its own handshakes' deadlines behind it.
 */
export class ConcurrencyLimiter {
  /** Runs a function when there is room. */
  readonly schedule: LimitFunction;
  readonly #least: number;
  readonly #most: number;
  readonly #timeout: number;
  #quickest = Number.POSITIVE_INFINITY;
  /** It moves by one in a whole round of answers, since an episode's load shows only some time after it starts. */
  #room: number;

  constructor(least: number, most: number, timeout = Number.POSITIVE_INFINITY) {
    this.schedule = pLimit(least);
    this.#least = least;
    this.#most = most;
    this.#timeout = timeout;
    this.#room = least;
  }

  get limit(): number {
    return this.schedule.concurrency;
  }

  answered(seconds: number): void {
    this.#quickest = Math.min(this.#quickest, seconds);
    const late =
      seconds > Math.min(Math.max(LATE_SECONDS, 2 * this.#quickest), TIMEOUT_SHARE * this.#timeout);
    this.#room = clamp(this.#room + (late ? -1 : 1) / this.limit, this.#least, this.#most);
    this.schedule.concurrency = Math.floor(this.#room);
  }
}
