// Which episodes are still to run, in which order, and when to stop.
import type { Sequence } from "../../results/gate/sequence.ts";
import { type EpisodeKey, type EpisodeResult, keyOf } from "../../results/record.ts";
import { episodeCount, episodesOf, type Plan, sceneOf } from "../../results/store/plan.ts";
import type { FinishedEpisode, RunWriter } from "../../results/store/run-writer.ts";
import type { Observer } from "../observer.ts";
import { NOT_RUN } from "./episode-runner.ts";

export class Schedule {
  readonly #writer: RunWriter;
  readonly #plan: Plan;
  readonly #sequence: Sequence | undefined;
  readonly #observer: Observer;
  readonly #earlier: number;

  /** With a sequential test, episodes run in the test's order and stop once it has a verdict. */
  constructor(writer: RunWriter, plan: Plan, sequence: Sequence | undefined, observer: Observer) {
    this.#writer = writer;
    this.#plan = sequence?.plan ?? plan;
    this.#sequence = sequence;
    this.#observer = observer;
    this.#earlier = writer.results.length;
    for (const result of writer.results) sequence?.add(result);
    const [total, { folder }] = [episodeCount(plan), writer];
    observer.onNote?.(
      this.#earlier > 0
        ? `Resuming ${folder}: ${this.#earlier} of ${total} episodes are done`
        : `Writing ${folder}`,
    );
    for (const note of writer.notes) observer.onNote?.(note);
    observer.onProgress?.(this.#earlier, total);
  }

  get isDecided(): boolean {
    return (this.#sequence?.verdict ?? "undecided") !== "undecided";
  }

  /**
   * Yields the episodes still to run. Scenes that the sequential test can skip come last, in case it finds no verdict.
   * Without a test, earlier errors come last, so that recurring ones cannot make each resumed run give up early.
   */
  *pending(): Generator<EpisodeKey> {
    const done = new Set(this.#writer.results.map(keyOf));
    const tried = this.#writer.errors.filter(({ message }) => message !== NOT_RUN);
    const last = new Set(this.#sequence ? [] : tried.map(keyOf));
    const later: EpisodeKey[] = [];
    for (const key of episodesOf(this.#plan)) {
      if (this.isDecided) return;
      if (done.has(keyOf(key))) continue;
      if (last.has(keyOf(key)) || this.#sequence?.canSkip(key)) later.push(key);
      else yield key;
    }
    for (const key of later) if (!this.isDecided) yield key;
  }

  add(ended: FinishedEpisode): void {
    if (this.isDecided) return;
    this.#writer.add(ended);
    this.#sequence?.add(ended.result);
    this.#observer.onProgress?.(this.#writer.results.length, episodeCount(this.#plan));
  }

  storeGreeting(hash: string): void {
    this.#writer.storeGreeting(hash);
  }

  /** Drops episodes that ran ahead of the deciding scene, so an early stop does not depend on the number of workers. */
  finish(): EpisodeResult[] {
    if (this.isDecided) {
      const taken = new Set(this.#sequence?.taken.map(sceneOf));
      this.#writer.remove(
        this.#writer.results.slice(this.#earlier).filter((result) => !taken.has(sceneOf(result))),
      );
    }
    return this.#writer.results;
  }
}
