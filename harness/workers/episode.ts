// Runs episodes in a worker thread.

import type { MessagePort } from "node:worker_threads";
import type { Agent } from "../../policies/agent.ts";
import { episodeOf } from "../../policies/remote/request.ts";
import { armRollout, rollout } from "../../policies/rollout.ts";
import { activeRoles, oracleParts } from "../../policies/system/spec.ts";
import { checkModule, loadModule } from "../../policies/system/user-module.ts";
import { eventsOf } from "../../results/events.ts";
import { compare, type EpisodeKey, resultOf } from "../../results/record.ts";
import { packRecord } from "../../results/store/records.ts";
import type { FinishedEpisode } from "../../results/store/run-writer.ts";
import { builtRulesFingerprint } from "../../scenes/goals/built-fingerprint.ts";
import { loadGoalModules } from "../../scenes/goals/custom/modules.ts";
import { checkImportedUse } from "../../scenes/libero/limits.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { randomStream } from "../../scenes/random.ts";
import { Simulation } from "../../scenes/simulation.ts";
import type { Task } from "../../scenes/task/task.ts";
import { loadEngines } from "../../sim/mujoco/mujoco.ts";
import type { ActionSpace } from "../../sim/robot/action-spaces.ts";
import { fingerprints, sampleFingerprints } from "../run/setup/fingerprints.ts";
import { importedFingerprints } from "../run/setup/imported.ts";
import { beat, type Heartbeat } from "./heartbeat.ts";
import { callHost } from "./host.ts";
import type { Job } from "./job.ts";
import { loadedSystem, rendererFor } from "./loaded-system.ts";

export interface EpisodeCall extends Pick<EpisodeKey, "seed" | "perturbation"> {
  job: Job;
  task: Task;
  port: MessagePort;
  heartbeat: Heartbeat;
}

type PrepareCall = Pick<EpisodeCall, "job" | "seed" | "port"> & { tasks: Task[] };

/** That of a policy which is a file. */
async function actionSpaceOf({ system: { policy }, model }: Job): Promise<ActionSpace | undefined> {
  if (policy.type === "module" && policy.path) return (await loadModule("policy", policy.path)).actionSpace;
  if (policy.type === "agent" && policy.path) return (await loadModule("agent", policy.path)).actionSpace;
  return model?.contract.actionSpace;
}

/** Finds problems that would spoil every episode before the run folder is written, and returns the fingerprints. */
export async function prepare({ job, tasks, seed, port }: PrepareCall): Promise<Record<string, string>> {
  await loadedSystem(job);
  for (const role of activeRoles(job.system)) {
    const { type, path } = job.system[role];
    if (type === "module" && path)
      await checkModule(role, path, { random: randomStream("", seed, role), controlHz: job.controlHz });
  }
  await loadGoalModules(tasks);
  for (const task of tasks) if (!task.imported) placeScene(task, seed);
  const [sample] = tasks.filter(({ imported }) => imported).sort((a, b) => compare(a.id, b.id));
  if (sample) checkImportedUse(sample, { actionSpace: await actionSpaceOf(job) });
  const machine = await fingerprints((spec) => rendererFor(job, callHost(port), spec));
  return {
    ...machine,
    rules: builtRulesFingerprint(),
    ...(sample?.imported && { ...importedFingerprints(), ...(await sampleFingerprints(sample.imported)) }),
  };
}

const beforeEachStep = (agent: Agent, call: () => void): Agent => ({
  ...agent,
  step(observation) {
    call();
    return agent.step(observation);
  },
});

export async function episode(call: EpisodeCall): Promise<FinishedEpisode> {
  const { job, task, seed, perturbation, port, heartbeat } = call;
  beat(heartbeat);
  const loaded = await loadedSystem(job);
  await loadEngines([task]);
  await loadGoalModules([task]);
  const { controlHz, maxSteps } = job;
  const host = callHost(port);
  const scene = placeScene(task, seed, perturbation);
  const simulation = Simulation.start(scene, controlHz);
  try {
    const services = loaded.services(host, episodeOf(scene));
    const [renderer, onStep] = [rendererFor(job, host, scene.world), () => beat(heartbeat)];
    const armAgent = loaded.system.armAgent?.(simulation, services);
    const trajectory = await (armAgent
      ? armRollout(simulation, armAgent, { renderer, maxSteps, onStep })
      : rollout(
          simulation,
          beforeEachStep(loaded.system.agent(simulation, services), onStep),
          renderer,
          maxSteps,
        ));
    const record = {
      scene,
      controlHz,
      oracleParts: oracleParts(job.system),
      ...trajectory,
      events: eventsOf({ ...trajectory, scene, controlHz }),
      queries: services.vlm?.queries ?? [],
    };
    const { digest, ...packed } = await packRecord(record);
    return { result: resultOf(record, digest), record: packed };
  } finally {
    simulation.free();
  }
}
