import { type RecordedStep, type Recording, RunningEpisode } from "../scenes/running-episode.ts";
import type { Simulation } from "../scenes/simulation.ts";
import { AgentFault } from "../sim/errors.ts";
import type { Renderer } from "../sim/render/renderer.ts";
import type { Agent } from "./agent.ts";
import { type ArmCall, EpisodeEnded } from "./agents/arm.ts";
import { drive } from "./agents/driver.ts";
import type { EpisodeAgent } from "./agents/load.ts";
import type { RobotLink } from "./agents/moves.ts";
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

/** What an arm may have of an episode. */
export function linkTo(episode: RunningEpisode<Directive>, onStep?: () => void): RobotLink {
  const { spec, controlHz } = episode.simulation.world;
  const checkRunning = (): void => {
    if (episode.hasEnded) throw new EpisodeEnded("the episode has ended");
  };
  return {
    robot: spec.robot,
    cameras: Object.keys(spec.cameras),
    controlHz,
    actionSpace: episode.actionSpace,
    observe: () => episode.observe(),
    step(command) {
      checkRunning();
      onStep?.();
      episode.step(command);
      // As with a policy, nothing that the agent does after the last step counts.
      checkRunning();
    },
  };
}

/** `rollout` for an agent that drives the arm by its own calls. */
export async function armRollout(
  simulation: Simulation,
  { program, actionSpace, close }: EpisodeAgent,
  { onStep, ...settings }: { renderer?: Renderer; maxSteps?: number; onStep?: () => void } = {},
): Promise<Trajectory & { calls: ArmCall[] }> {
  try {
    const episode = new RunningEpisode<Directive>(simulation, { ...settings, actionSpace });
    const { calls, fault } = await drive(program, linkTo(episode, onStep));
    return { ...episode.recording(fault), calls };
  } finally {
    close?.();
  }
}
