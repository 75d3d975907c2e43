// Runs a job's episodes on this machine's worker threads, and recovers when a thread crashes or hangs.
import { ServerChanged } from "../../policies/remote/greeting.ts";
import type { ChatRequest } from "../../policies/vlm/conversation.ts";
import type { Chat } from "../../policies/vlm/questions.ts";
import { type EpisodeKey, errorResult } from "../../results/record.ts";
import type { FinishedEpisode } from "../../results/store/run-writer.ts";
import { subgoalCount, type Task } from "../../scenes/task/task.ts";
import { messageOf } from "../../sim/errors.ts";
import { newHeartbeat, watch } from "../workers/heartbeat.ts";
import { withHostPort } from "../workers/host.ts";
import { Crash } from "../workers/pool.ts";
import type { RunResources } from "./resources.ts";
import { checkUnchanged, type Identity } from "./setup/identity.ts";

/** After this many errors in a row the server counts as down, so the remaining episodes do not each wait for it. */
export const ERRORS_TO_GIVE_UP = 10;
export const NOT_RUN = `not run, after ${ERRORS_TO_GIVE_UP} errors in a row`;

export const errorEpisode = (task: Task, key: EpisodeKey, message: string): FinishedEpisode => ({
  result: errorResult(key, subgoalCount(task), message),
});

export class EpisodeRunner {
  readonly #resources: RunResources;
  readonly #hashes: Identity["hashes"];
  #errorsInARow = 0;
  /** A thread has crashed, and the system's files have not been hashed since. */
  #mayHaveReloaded = false;
  #unchanged = Promise.resolve();

  constructor(resources: RunResources, hashes: Identity["hashes"]) {
    this.#resources = resources;
    this.#hashes = hashes;
  }

  get serverIsGone(): boolean {
    const { server, vlm } = this.#resources.job;
    return (server ?? vlm) !== undefined && this.#errorsInARow >= ERRORS_TO_GIVE_UP;
  }

  /** Retries once if the thread crashes. Any other problem gives an `error` result, but a changed system throws. */
  async run(task: Task, key: EpisodeKey): Promise<FinishedEpisode> {
    if (this.serverIsGone) return errorEpisode(task, key, NOT_RUN);
    const ended = await this.#attempt(task, key)
      .catch((thrown) => (thrown instanceof Crash ? this.#attempt(task, key) : Promise.reject(thrown)))
      .catch((thrown) =>
        thrown instanceof ServerChanged ? Promise.reject(thrown) : errorEpisode(task, key, messageOf(thrown)),
      );
    if (this.#mayHaveReloaded) this.#unchanged = checkUnchanged(this.#resources.job, this.#hashes);
    this.#mayHaveReloaded = false;
    await this.#unchanged;
    this.#errorsInARow = ended.record ? 0 : this.#errorsInARow + 1;
    return ended;
  }

  async #attempt(task: Task, key: EpisodeKey): Promise<FinishedEpisode> {
    const { job, host, pool } = this.#resources;
    const { chat } = host;
    // Waiting for the model is not a hang: a request may queue for long, and the client has its own timeout.
    let asking = 0;
    const ask =
      chat &&
      ((request: ChatRequest): ReturnType<Chat> => {
        asking++;
        return chat.ask(request).finally(() => asking--);
      });
    let hung: Crash | undefined;
    const heartbeat = newHeartbeat();
    const stopWatching = watch(
      heartbeat,
      job.hangTimeout,
      () => asking > 0,
      (threadId) => {
        hung = new Crash(
          `the episode hung: it made no step in ${job.hangTimeout} s. If a step can take that long, raise --hang-timeout`,
        );
        pool.endThread(threadId);
      },
    );
    return withHostPort({ ...host, chat: ask && { ask } }, (port) =>
      pool.call("episode", { ...key, job, task, port, heartbeat }),
    )
      .catch((thrown) => {
        this.#mayHaveReloaded ||= thrown instanceof Crash;
        throw hung ?? thrown;
      })
      .finally(stopWatching);
  }
}
