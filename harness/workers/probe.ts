import type { Policy } from "../../policies/parts.ts";
import type { Listener, ServerSettings } from "../../policies/remote/policy.ts";
import { type Episode, episodeOf } from "../../policies/remote/request.ts";
import { loadGoalModules } from "../../scenes/goals/custom/modules.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { Simulation } from "../../scenes/simulation.ts";
import { InfrastructureError } from "../../sim/errors.ts";
import { loadEngines } from "../../sim/mujoco/mujoco.ts";
import { type Sampling, samplePolicy } from "../diagnose/probe/sample.ts";
import { type Sharing, testSharing } from "../diagnose/probe/sharing.ts";
import { clientOf } from "../diagnose/probe/sharing-client.ts";
import type { EpisodeCall } from "./episode.ts";
import { callHost } from "./host.ts";
import { loadedSystem, rendererFor } from "./loaded-system.ts";

/** Allows for an answer that queues behind another, and for variation in latency. */
const TIMES_SLOWEST = 4;

/** Shortens the timeout to fit the measured latency, since a single-connection server never answers a second client. */
function withShortTimeout(server: ServerSettings, { samples }: Sampling): ServerSettings {
  const slowest = Math.max(...samples.map(({ milliseconds }) => milliseconds)) / 1000;
  const timeout = Math.min(server.timeout, Math.ceil(server.greetingTimeout + TIMES_SLOWEST * slowest));
  return { ...server, timeout, retries: 0 };
}

export async function probe(
  call: Pick<EpisodeCall, "job" | "task" | "seed" | "port">,
): Promise<Sampling & { sharing: Sharing | null }> {
  const { job, task, seed, port } = call;
  const { system, services } = await loadedSystem(job);
  const { planner, switching, prompt } = job.system;
  const host = callHost(port);
  await loadEngines([task]);
  await loadGoalModules([task]);
  const scene = placeScene(task, seed);
  const simulation = Simulation.start(scene, job.controlHz);
  // A server may keep state by the episode's id, so each connection has its own.
  let episodes = 0;
  const newEpisode = (): Episode => ({ ...episodeOf(scene), id: `${task.id}/${seed}/probe-${episodes++}` });
  try {
    const { sampling, inputs } = await samplePolicy(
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
    // A checkpoint's server is our own, which resets its policy and takes one episode at a time.
    if (!job.server || job.checkpoint || sampling.fault !== null) return { ...sampling, sharing: null };
    const { remotePolicy } = await import("../../policies/remote/policy.ts");
    const server = withShortTimeout(job.server, sampling);
    const newPolicy = (listener: Listener): Policy => remotePolicy(server, host, newEpisode(), listener);
    return await testSharing(() => clientOf(newPolicy, sampling.samples, inputs)).then(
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
