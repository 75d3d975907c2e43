// A worker thread's entry: the calls that the pool can make.
import type { EpisodeResult } from "../../results/record.ts";
import { type Divergence, replayRecord } from "../../results/replay.ts";
import { readRecord } from "../../results/store/records.ts";
import { InputError } from "../../sim/errors.ts";
import { episode, prepare } from "./episode.ts";

// What a user's module prints must not mix with the results on stdout.
process.stdout.write = process.stderr.write.bind(process.stderr);

const replay = async ({
  folder,
  result,
}: {
  folder: string;
  result: EpisodeResult;
}): Promise<Divergence | undefined> => replayRecord(readRecord(folder, result), result.digest);

const CALLS = { prepare, episode, replay };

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
