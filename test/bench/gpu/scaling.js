// How much more the shipped policy gets done with a worker on every core than with one.
import { availableParallelism } from "node:os";
import { seeds, timedRun } from "../support/timed-run.js";

/** 12 times one worker, on 16 cores. */
const GAIN_PER_CORE = 0.75;

const withWorkers = (workers) => timedRun({ suite: "core", seeds: seeds(workers), workers, device: "cpu" });

export async function scaling() {
  const cores = availableParallelism();
  const one = await withWorkers(1);
  const all = await withWorkers(cores);
  const gain = all.stepsPerSecond / one.stepsPerSecond;
  const line = ({ stepsPerSecond, cpuSeconds, seconds }) =>
    `${stepsPerSecond.toFixed(0)} steps a second, ${(cpuSeconds / seconds).toFixed(1)} cores busy`;
  return {
    target: `${GAIN_PER_CORE * cores} times one worker`,
    lines: [`${gain.toFixed(2)} times`, `One worker: ${line(one)}`, `${cores} workers: ${line(all)}`],
    passed: gain >= GAIN_PER_CORE * cores,
  };
}
