import pLimit, { type LimitFunction } from "p-limit";
import { clamp } from "../../sim/pose.ts";

/** An answer is late if it takes over this long and twice the quickest answer, or over this share of the timeout. */
const LATE_SECONDS = 1;
const TIMEOUT_SHARE = 0.25;

/**
 * Limits the episodes in flight. The limit rises while a policy server keeps up and falls when it answers late: a
 * server that handles one request at a time gains nothing from a long queue, and new connections time out behind it.
 */
export class ConcurrencyLimiter {
  /** Runs a function once fewer than `limit` others are running. */
  readonly schedule: LimitFunction;
  readonly #least: number;
  readonly #most: number;
  readonly #timeout: number;
  #quickest = Number.POSITIVE_INFINITY;
  /** The limit as a fraction. It moves by one per round of answers, since a new episode's load shows only later. */
  #fractionalLimit: number;

  constructor(least: number, most: number, timeout = Number.POSITIVE_INFINITY) {
    this.schedule = pLimit(least);
    this.#least = least;
    this.#most = most;
    this.#timeout = timeout;
    this.#fractionalLimit = least;
  }

  get limit(): number {
    return this.schedule.concurrency;
  }

  answered(seconds: number): void {
    this.#quickest = Math.min(this.#quickest, seconds);
    const late =
      seconds > Math.min(Math.max(LATE_SECONDS, 2 * this.#quickest), TIMEOUT_SHARE * this.#timeout);
    this.#fractionalLimit = clamp(
      this.#fractionalLimit + (late ? -1 : 1) / this.limit,
      this.#least,
      this.#most,
    );
    this.schedule.concurrency = Math.floor(this.#fractionalLimit);
  }
}
