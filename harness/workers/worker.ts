// A worker thread's entry: the calls that the pool can make.
import { type CheckFailure, checkEpisode } from "../../results/check.ts";
import type { EpisodeResult } from "../../results/record.ts";
import { type Divergence, replayRecord } from "../../results/replay.ts";
import { readRecord } from "../../results/store/records.ts";
import type { Task } from "../../scenes/task/task.ts";
import { InputError, messageOf } from "../../sim/errors.ts";
import { episode, prepare } from "./episode.ts";
import { drawFrames, drawRows, surveyFrames } from "./export.ts";
import { probe } from "./probe.ts";

// What a user's module prints must not mix with the results on stdout.
process.stdout.write = process.stderr.write.bind(process.stderr);

// A module may await a promise only after it has been rejected. That is its own affair, and must not end the worker.
process.on("unhandledRejection", (reason) =>
  console.error(`warning: a promise was rejected with no handler: ${messageOf(reason)}`),
);
process.on("rejectionHandled", () => undefined);

const replay = async ({
  folder,
  result,
}: {
  folder: string;
  result: EpisodeResult;
}): Promise<Divergence | undefined> => replayRecord(readRecord(folder, result), result);

const check = ({ task, seed }: { task: Task; seed: number }): Promise<CheckFailure | undefined> =>
  checkEpisode(task, seed);

const CALLS = { prepare, episode, probe, replay, check, surveyFrames, drawRows, drawFrames };

export type Calls = typeof CALLS;

/** An error's class does not survive the trip between threads, so bad input comes back as a value. */
export type Reply<Value> = { value: Value } | { badInput: string };

export default async function answer({
  name,
  input,
}: {
  name: keyof Calls;
  input: never;
}): Promise<Reply<unknown>> {
  try {
    return { value: await CALLS[name](input) };
  } catch (thrown) {
    if (thrown instanceof InputError) return { badInput: thrown.message };
    throw thrown;
  }
}
