import type { MessagePort } from "node:worker_threads";
import type { Policy } from "../../policies/parts.ts";
import type { Listener, ServerSettings } from "../../policies/remote/policy.ts";
import type { Episode } from "../../policies/remote/request.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { Simulation } from "../../scenes/simulation.ts";
import type { Task } from "../../scenes/task/task.ts";
import { InfrastructureError } from "../../sim/errors.ts";
import { type Sampling, samplePolicy } from "../diagnose/probe/sample.ts";
import { type Sharing, testSharing } from "../diagnose/probe/sharing.ts";
import { clientOf } from "../diagnose/probe/two-moments.ts";
import { callHost } from "./host.ts";
import type { Job } from "./job.ts";
import { loadedSystem, rendererFor } from "./loaded-system.ts";

/** An answer may wait behind another, and vary. */
const TIMES_SLOWEST = 4;

/** A server that serves one connection at a time leaves a second waiting for ever. By now its pace is known. */
function impatient(server: ServerSettings, { samples }: Sampling): ServerSettings {
  const slowest = Math.max(...samples.map(({ milliseconds }) => milliseconds)) / 1000;
  const timeout = Math.min(server.timeout, Math.ceil(server.greetingTimeout + TIMES_SLOWEST * slowest));
  return { ...server, timeout, retries: 0 };
}

export async function probe({
  job,
  task,
  seed,
  port,
}: {
  job: Job;
  task: Task;
  seed: number;
  port: MessagePort;
}): Promise<Sampling & { sharing: Sharing | null }> {
  const { system, services } = await loadedSystem(job);
  const { planner, switching, prompt } = job.system;
  const host = callHost(port);
  const scene = placeScene(task, seed);
  const simulation = Simulation.start(scene, job.controlHz);
  // A server may keep state by the episode's id, so each connection has its own.
  let episodes = 0;
  const newEpisode = (): Episode => ({
    id: `${task.id}/${seed}/probe-${episodes++}`,
    seed,
    robot: scene.world.robot,
  });
  try {
    const { sampling, moments } = await samplePolicy(
      simulation,
      rendererFor(job, host, scene.world),
      (listener) => system.policy(simulation, services(host, newEpisode(), listener)),
      ({ subgoal, phase, marks }) =>
        planner.type === "none"
          ? undefined
          : {
              subgoal: switching.type === "none" ? { ...subgoal, sentence: scene.instruction } : subgoal,
              phase,
              marks: prompt === "blank" ? undefined : marks,
            },
    );
    if (!job.server || sampling.fault !== null) return { ...sampling, sharing: null };
    const { remotePolicy } = await import("../../policies/remote/policy.ts");
    const server = impatient(job.server, sampling);
    const newPolicy = (listener: Listener): Policy => remotePolicy(server, newEpisode(), listener);
    return await testSharing(() => clientOf(newPolicy, sampling.samples, moments)).then(
      (sharing) => ({ ...sampling, sharing }),
      (thrown) => {
        if (!(thrown instanceof InfrastructureError)) throw thrown;
        return { ...sampling, sharing: null, fault: thrown.message };
      },
    );
  } finally {
    simulation.free();
  }
}
