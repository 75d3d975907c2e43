// Whether the shipped policy does as well on the GPU as on the CPUs, and repeats there however its requests are batched.
import { availableParallelism } from "node:os";
import { run } from "../../../dist/harness/index.js";
import { mcNemar, sum } from "../../../dist/results/statistics/basics.js";
import { ALPHA } from "../../../dist/results/statistics/bottleneck.js";
import { pairUp, successChange } from "../../../dist/results/statistics/paired.js";
import { readResults } from "../../../dist/results/store/run-folder.js";
import { inTemporaryFolder, seeds } from "../support/timed-run.js";
import { gpuProvider } from "./provider.js";

const resultsOf = (options) =>
  inTemporaryFolder(async (out) => {
    const { errors, messages } = await run({ ...options, out });
    if (errors > 0) throw new Error(messages[0].message);
    return readResults(out);
  });

const successes = (results) => sum(results.map(({ outcome }) => Number(outcome === "success")));

export async function outcomes(isTrial) {
  const device = await gpuProvider();
  const episodes = {
    planner: "oracle",
    ...(isTrial
      ? { task: "cube-in-bowl", seeds: seeds(8) }
      : { suite: "core", seeds: seeds(Math.ceil(availableParallelism() / 2)) }),
  };
  const cpu = await resultsOf({ ...episodes, device: "cpu" });
  const gpu = await resultsOf({ ...episodes, device });
  const again = await resultsOf({ ...episodes, seeds: seeds(1), device, concurrency: 3 });

  const changes = pairUp(cpu, gpu).map(successChange);
  const [won, lost] = [1, -1].map((sign) => changes.filter((change) => change === sign).length);
  const p = mcNemar(won, lost);
  const repeated = pairUp(gpu, again).filter(([a, b]) => a.digest === b.digest).length;
  return {
    target: "As on the CPUs, within noise",
    lines: [
      `${successes(gpu)} of ${gpu.length} on ${device}, and ${successes(cpu)} on the CPUs`,
      `${won} only on the GPU, ${lost} only on the CPUs (McNemar's p = ${p.toFixed(2)})`,
      `${repeated} of ${again.length} repeat bit for bit in other batches`,
    ],
    passed: p >= ALPHA && repeated === again.length,
  };
}
