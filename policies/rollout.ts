import { type RecordedStep, type Recording, RunningEpisode } from "../scenes/running-episode.ts";
import type { Simulation } from "../scenes/simulation.ts";
import { AgentFault } from "../sim/errors.ts";
import type { Renderer } from "../sim/render/renderer.ts";
import type { Agent } from "./agent.ts";
import type { Directive } from "./parts.ts";

export type Step = RecordedStep<Directive>;
export type Trajectory = Recording<Directive>;

/** Runs an agent until it has succeeded, failed by its own fault, or used its steps. */
export async function rollout(
  simulation: Simulation,
  agent: Agent,
  renderer?: Renderer,
  maxSteps?: number,
): Promise<Trajectory> {
  const episode = new RunningEpisode<Directive>(simulation, {
    actionSpace: agent.actionSpace,
    renderer,
    maxSteps,
  });
  try {
    while (!episode.hasEnded) {
      const { action, directive } = await agent.step(episode.observe());
      episode.step(action, directive);
    }
    return episode.recording();
  } catch (thrown) {
    if (thrown instanceof AgentFault) return episode.recording(thrown.message);
    throw thrown;
  } finally {
    agent.close();
  }
}
