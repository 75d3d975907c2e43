// Runs episodes in a worker thread.

import type { MessagePort } from "node:worker_threads";
import { batcher, type Infer } from "../../policies/onnx/batcher.ts";
import { onnxPolicy } from "../../policies/onnx/policy.ts";
import { defaultStepLimit, rollout } from "../../policies/rollout.ts";
import { loadSystem, type System } from "../../policies/system/load.ts";
import { activeParts, oracleParts } from "../../policies/system/spec.ts";
import { checkModule } from "../../policies/system/user-module.ts";
import { eventsOf } from "../../results/events.ts";
import { fingerprints } from "../../results/fingerprints.ts";
import { type EpisodeResult, FORMAT_VERSION, resultOf } from "../../results/record.ts";
import { writeRecord } from "../../results/store/records.ts";
import type { PerturbationName } from "../../scenes/perturbations/perturbation.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { randomStream } from "../../scenes/random.ts";
import { Simulation } from "../../scenes/simulation.ts";
import type { Task } from "../../scenes/task/task.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import type { Renderer } from "../../sim/render/renderer.ts";
import type { WorldSpec } from "../../sim/spec.ts";
import { callHost, type HostCalls } from "./host.ts";
import type { Job } from "./job.ts";

/** A worker serves one run, so it loads the run's modules and its CPU session once. */
let loaded: Promise<{ system: System; infer?: Infer }> | undefined;

async function load({ system, model }: Job): Promise<{ system: System; infer?: Infer }> {
  const session =
    model?.provider === "cpu"
      ? await (await import("../../policies/onnx/model.ts")).Model.open(model.path, "cpu")
      : undefined;
  return { system: await loadSystem(system), infer: session && batcher(session) };
}

function rendererFor(job: Job, host: HostCalls, spec: WorldSpec): Renderer {
  if (job.renderer === "raster") return new Rasteriser(spec);
  let calls = 0;
  return {
    render: ({ robot, bodies }, camera) =>
      host.render({ robot, bodies }, camera, calls++ === 0 ? spec : undefined),
  };
}

/** Finds what would spoil every episode, before the run folder is touched. Returns the machine's fingerprints. */
export async function prepare({
  job,
  tasks,
  seed,
  port,
}: {
  job: Job;
  tasks: Task[];
  seed: number;
  port: MessagePort;
}): Promise<Record<string, string>> {
  loaded ??= load(job);
  await loaded;
  for (const part of activeParts(job.system)) {
    const { type, path } = job.system[part];
    if (type === "module" && path)
      await checkModule(part, path, { random: randomStream("", seed, part), controlHz: job.controlHz });
  }
  for (const task of tasks) placeScene(task, seed);
  return fingerprints((spec) => rendererFor(job, callHost(port), spec));
}

export async function episode({
  job,
  task,
  seed,
  perturbation,
  port,
}: {
  job: Job;
  task: Task;
  seed: number;
  perturbation: PerturbationName;
  port: MessagePort;
}): Promise<EpisodeResult> {
  loaded ??= load(job);
  const { system, infer } = await loaded;
  const { model, controlHz } = job;
  const host = callHost(port);
  const scene = placeScene(task, seed, perturbation);
  const simulation = Simulation.start(scene, controlHz);
  try {
    const agent = system(simulation, model && onnxPolicy(model.contract, infer ?? host.infer));
    const trajectory = await rollout(
      simulation,
      agent,
      rendererFor(job, host, scene.world),
      job.maxSteps ?? defaultStepLimit(scene, controlHz),
    );
    const record = {
      formatVersion: FORMAT_VERSION,
      scene,
      controlHz,
      oracleParts: oracleParts(job.system),
      ...trajectory,
      events: eventsOf({ ...trajectory, scene, controlHz }),
    };
    writeRecord(job.folder, record);
    return resultOf(record);
  } finally {
    simulation.free();
  }
}
