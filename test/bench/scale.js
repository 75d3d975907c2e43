// Episodes an hour on `core`, by the number of workers, and how busy the cores are behind a slow policy server.
import { availableParallelism } from "node:os";
import { withPolicyServer } from "./support/policy-server.js";
import { seeds, timedRun } from "./support/timed-run.js";

const CORES = availableParallelism();
const SERVER_MILLISECONDS = 100;
const SERVER_CHUNK = [1, 1, 1, 1, -1, -1, -1, -1].map((sign) => [0, 0.02 * sign, 0, 0, 0, 0, -1]);

const behindSlowServer = (options) =>
  withPolicyServer({ chunkAt: () => SERVER_CHUNK, milliseconds: SERVER_MILLISECONDS }, (policy) =>
    timedRun({ ...options, suite: "smoke", policy, preset: "tableloop" }),
  );

export async function measure() {
  const suite = [];
  for (const workers of new Set([1, Math.min(2, CORES), CORES]))
    suite.push({ workers, ...(await timedRun({ suite: "core", seeds: seeds(workers), workers })) });
  const server = await behindSlowServer({ seeds: seeds(10 * CORES) });
  return { cores: CORES, suite, server };
}

export function describe({ cores, suite, server }) {
  const busy = ({ cpuSeconds, seconds }) => `${(cpuSeconds / seconds).toFixed(2)} of ${cores} cores busy`;
  return [
    "core with the shipped policy, a seed for each worker:",
    ...suite.map(
      (run) =>
        `  --workers ${run.workers}: ${((3600 * run.episodes) / run.seconds).toFixed(0)} episodes an hour, ${run.stepsPerSecond.toFixed(0)} steps a second, ${(run.stepsPerSecond / suite[0].stepsPerSecond).toFixed(2)} times one worker, ${busy(run)}`,
    ),
    `A server that takes ${SERVER_MILLISECONDS} ms for each ${SERVER_CHUNK.length} actions: ${server.stepsPerSecond.toFixed(0)} steps a second, ${busy(server)}`,
  ];
}
