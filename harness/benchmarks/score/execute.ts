// Runs each predicted plan in the simulator, beside its offline verdict.

import { groupBy } from "../../../results/group-by.ts";
import type { Observer } from "../../observer.ts";
import { WorkerPool } from "../../workers/pool.ts";
import type { Labels } from "../datasets/reader.ts";
import type { GroundedAction } from "../plans/grounded.ts";
import { groundedPlans } from "../plans/score.ts";
import type { Scorer } from "./kinds.ts";

/** The same task, with two more rates. The baseline's empty plan is not run. */
export async function withExecution(
  rows: readonly Labels[],
  answerOf: (row: Labels) => unknown,
  workers: number | undefined,
  observer: Observer,
): Promise<Scorer> {
  const succeeded = new Set<Labels>();
  // A row's two instructions often get one plan.
  const runs = groupBy(rows.filter(answerOf), (row) => row.key + JSON.stringify(answerOf(row)));
  const pool = new WorkerPool(runs.size, workers);
  let done = 0;
  observer.onNote?.(`Executing ${runs.size} plans`);
  observer.onProgress?.(0, runs.size);
  await pool
    .each(
      (function* () {
        yield* runs.values();
      })(),
      async (alike) => {
        const [{ id, key }] = alike;
        if (await pool.call("executeAnswer", { id, key, actions: answerOf(alike[0]) as GroundedAction[] }))
          for (const row of alike) succeeded.add(row);
        observer.onProgress?.(++done, runs.size);
      },
    )
    .finally(() => pool.close());
  const kind: Scorer<GroundedAction[]> = {
    ...groundedPlans,
    rates: [...groundedPlans.rates, "executed", "disagreement"],
    judge(row, answer) {
      const credit = groundedPlans.judge(row, answer);
      const executed = Number(answer === answerOf(row) && succeeded.has(row));
      return {
        ...credit,
        executed: [executed, 1],
        disagreement: [Number(executed !== credit.taskSuccess?.[0]), 1],
      };
    },
  };
  return kind;
}
