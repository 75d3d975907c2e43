// A worker thread's entry: the calls that the pool can make.
import { ServerChanged } from "../../policies/remote/greeting.ts";
import { REFERENCE_SIDE } from "../../scenes/placement/workspace.ts";
import type { Task } from "../../scenes/task/task.ts";
import { InputError, messageOf } from "../../sim/errors.ts";
import { executePlan } from "../benchmarks/plans/execute.ts";
import type { GroundedAction } from "../benchmarks/plans/grounded.ts";
import { type CheckFailure, checkEpisode } from "../diagnose/check-episode.ts";
import { hasOtherMotion } from "../replay/imported-motion.ts";
import { physicsFingerprint } from "../run/setup/fingerprints.ts";
import { episode, prepare } from "./episode.ts";
import { drawFrames, drawObjects, drawPlan, drawQuestion, drawRows, surveyFrames } from "./export.ts";
import { probe } from "./probe.ts";
import { replay } from "./replay.ts";

// What a user's module prints must not mix with the results on stdout.
process.stdout.write = process.stderr.write.bind(process.stderr);

// A user's module may await a promise only after it has been rejected, which must not end the worker.
process.on("unhandledRejection", (reason) =>
  console.error(`warning: a promise was rejected with no handler: ${messageOf(reason)}`),
);
process.on("rejectionHandled", () => undefined);

const check = ({ task, seed }: { task: Task; seed: number }): Promise<CheckFailure | undefined> =>
  checkEpisode(task, seed);

async function executeAnswer(answer: {
  id: string;
  key: string;
  actions: GroundedAction[];
}): Promise<boolean> {
  const { planKeyOf, scaled } = await import("../benchmarks/plans/score.ts");
  const key = planKeyOf(answer);
  return executePlan(key, scaled(answer.actions, REFERENCE_SIDE / key.side));
}

const CALLS = {
  prepare,
  episode,
  probe,
  replay,
  physicsFingerprint: (_: object): string => physicsFingerprint(),
  hasOtherMotion: ({ folder }: { folder: string }): Promise<boolean> => hasOtherMotion(folder),
  check,
  surveyFrames,
  drawRows,
  drawFrames,
  drawPlan,
  drawObjects,
  drawQuestion,
  executeAnswer,
};

export type Calls = typeof CALLS;

/** Errors are returned as tagged values: that tells them from a crash, and their class is lost between threads. */
export type Reply<Value> =
  { value: Value } | { badInput: string } | { serverChanged: string } | { thrown: Error };

export default async function answer(call: { name: keyof Calls; input: never }): Promise<Reply<unknown>> {
  try {
    return { value: await CALLS[call.name](call.input) };
  } catch (thrown) {
    if (thrown instanceof ServerChanged) return { serverChanged: thrown.message };
    if (thrown instanceof InputError) return { badInput: thrown.message };
    // A message that is a getter, as a ZodError's is, would not cross to the other thread.
    const error = new Error(messageOf(thrown));
    if (thrown instanceof Error) error.stack = thrown.stack;
    return { thrown: error };
  }
}
