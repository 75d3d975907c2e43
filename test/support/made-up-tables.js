// Tables of made-up runs, for the tests and the benchmark of false alarms.
import { tableOf } from "../../dist/results/table/table.js";
import { randomStream } from "../../dist/scenes/random.js";
import { madeUpRun, taskIds } from "./made-up-runs.js";

const PERTURBED = "none,light,noise,delay";

/**
 * Runs of equal systems, on tasks whose rates go from 30% to 70%. With `perturbed`, a scene's copies all end alike.
 * With `errors`, that share of the first run's failures are errors. `lead` is added to the first run's rates.
 * Gives whether anything in their table is called different, and whether the first two are overall.
 */
export function simulateTable({ runs, tasks, seeds, perturbed = false, errors = 0, lead = 0 }, trial) {
  const random = randomStream(`${runs} ${tasks} ${seeds} ${perturbed} ${errors}`, trial, "table");
  const made = Array.from({ length: runs }, (_, place) => {
    const luck = Array.from({ length: tasks * seeds }, random);
    const outcome = (task, seed) =>
      luck[task * seeds + seed] < 0.3 + (0.4 * (task + 0.5)) / tasks + (place === 0 ? lead : 0) ||
      (place === 0 && random() < errors && "error");
    return madeUpRun(taskIds(tasks), seeds, outcome, { perturbations: perturbed ? PERTURBED : "none" });
  });
  const { overall, tasks: rows } = tableOf(made);
  const differs = ({ verdict }) => verdict === "differs";
  return {
    anywhere: [overall, ...rows].some(({ tests }) => tests.some(differs)),
    firstTwo: overall.tests.some((test) => test.runs.join() === "0,1" && differs(test)),
  };
}
