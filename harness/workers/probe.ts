import type { MessagePort } from "node:worker_threads";
import type { Episode } from "../../policies/remote/request.ts";
import { type Sampling, samplePolicy } from "../../results/probe/sample.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { Simulation } from "../../scenes/simulation.ts";
import type { Task } from "../../scenes/task/task.ts";
import { equipmentFor, rendererFor } from "./equipment.ts";
import { callHost } from "./host.ts";
import type { Job } from "./job.ts";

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
}): Promise<Sampling> {
  const { system, services } = await equipmentFor(job);
  const { planner, switching, prompt } = job.system;
  const host = callHost(port);
  const scene = placeScene(task, seed);
  const simulation = Simulation.start(scene, job.controlHz);
  // A server may keep state by the episode's id, so each connection has its own.
  let episodes = 0;
  const newEpisode = (): Episode => ({ id: `${task.id}/${seed}/probe-${episodes++}`, seed });
  try {
    return await samplePolicy(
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
  } finally {
    simulation.free();
  }
}
