// Runs the scripted policy on one step of a plan in an imported scene.
import { RunningEpisode } from "../../../scenes/running-episode.ts";
import type { Simulation } from "../../../scenes/simulation.ts";
import { createAgent } from "../../agent.ts";
import { Orchestrator } from "../../orchestrator.ts";
import { oracleContext } from "../context.ts";
import type { Intent } from "../intents.ts";
import { ScriptedPolicy } from "../scripted.ts";
import { importedGrounding } from "./marks.ts";
import { holds } from "./steps.ts";
import { importedSwitching, STALL_STEPS } from "./switching.ts";

/** Whether the step was done, and let go of, in the time of so many tries. As in an episode, it stops once all goals hold. */
export async function attemptImported(simulation: Simulation, step: Intent, tries: number): Promise<boolean> {
  const context = oracleContext(simulation);
  const orchestrator = new Orchestrator({
    planner: { plan: () => [context.intents.express(step)] },
    grounding: importedGrounding(context),
    switching: importedSwitching(simulation, context.intents),
  });
  const agent = createAgent(new ScriptedPolicy(context), orchestrator);
  const maxSteps = tries * 1.5 * STALL_STEPS;
  const episode = new RunningEpisode(simulation, { actionSpace: agent.actionSpace, exact: true, maxSteps });
  const isDone = (): boolean =>
    holds(simulation, step) && (step.verb === "lift" || !simulation.world.state.robot.grasping);
  while (!episode.hasEnded && !isDone()) episode.step((await agent.step(episode.observe())).action);
  return isDone() || simulation.allAchieved;
}
