// Whole evaluations of a ResNet-18-sized policy: on the CPUs, on the GPU, and with no network, which is what the simulator can feed.
import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { resnet, weightless } from "../support/resnet.js";
import { inTemporaryFolder, seeds, timedRun } from "../support/timed-run.js";
import { gpuProvider } from "./provider.js";

/** Of 6 tasks, so that every worker's 16 places are filled three times. */
const SEEDS_PER_CORE = 8;
const ONE_BATCH = { task: "cube-in-bowl", seeds: seeds(1), maxSteps: 4 };
const TIMES_THE_CPUS = 4;
const SHARE_OF_FEED = 0.8;

/** Control steps a second with the model in `bytes`. */
const rateOf = (bytes, device, episodes) =>
  inTemporaryFolder(async (folder) => {
    const policy = join(folder, "model.onnx");
    writeFileSync(policy, bytes);
    return (await timedRun({ ...episodes, policy, device })).stepsPerSecond;
  });

export async function speed(isTrial) {
  const episodes = isTrial
    ? ONE_BATCH
    : { suite: "smoke", seeds: seeds(SEEDS_PER_CORE * availableParallelism()) };
  const provider = await gpuProvider();
  const feed = await rateOf(weightless(), "cpu", episodes);
  const cpu = await rateOf(resnet(), "cpu", episodes);
  const gpu = await rateOf(resnet(), provider, episodes);
  return {
    target: `${TIMES_THE_CPUS} times the CPUs, or ${100 * SHARE_OF_FEED}% of the feed`,
    lines: [
      `${Number(gpu.toPrecision(3))} steps a second on ${provider}`,
      `${(gpu / cpu).toFixed(2)} times the CPUs' ${cpu.toFixed(0)}`,
      `${((100 * gpu) / feed).toFixed(0)}% of the ${feed.toFixed(0)} with no network`,
    ],
    passed: gpu >= TIMES_THE_CPUS * cpu || gpu >= SHARE_OF_FEED * feed,
  };
}
