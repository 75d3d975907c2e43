// Tracks a queued run's policy server through the workers' reports, since the run may be unable to reach the server.
import { type ServerIdentity, serverChanged, serverLimit } from "../../policies/remote/greeting.ts";
import type { Observer } from "../observer.ts";
import type { Schedule } from "../run/schedule.ts";
import { ONE_AT_A_TIME } from "../workers/in-flight.ts";
import type { Offer } from "./board.ts";

type Report = Pick<ServerIdentity, "greetingHash" | "concurrency">;

export class ServerWatch {
  readonly #offer: Offer;
  readonly #schedule: Schedule;
  readonly #observer: Observer;
  #first: Report | undefined;

  constructor(offer: Offer, schedule: Schedule, observer: Observer) {
    this.#offer = offer;
    this.#schedule = schedule;
    this.#observer = observer;
  }

  /** The most episodes that all workers together may have in flight. */
  get limit(): number {
    const { job, concurrency } = this.#offer;
    // Each worker serves a checkpoint to itself.
    return job.server && !job.checkpoint
      ? serverLimit({ ...job.server, ...this.#first }, concurrency)
      : Number.POSITIVE_INFINITY;
  }

  /** Call this before storing an episode. It throws `ServerChanged` if the greeting differs from earlier episodes'. */
  checkGreeting(report: Report): void {
    const { job, manifest, concurrency } = this.#offer;
    const known = manifest.hashes.greeting ?? this.#first?.greetingHash;
    if (!known) this.#schedule.storeGreeting(report.greetingHash);
    else if (known !== report.greetingHash)
      throw serverChanged(
        `the policy server ${job.server?.address.name}: a worker got another greeting than the run has`,
      );
    if (this.#first) return;
    this.#first = report;
    if (this.limit === 1 && !concurrency) this.#observer.onNote?.(ONE_AT_A_TIME);
  }
}
