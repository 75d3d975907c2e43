import { runsOn } from "../scenes/goals/ending.ts";
import type { Scene } from "../scenes/scene.ts";
import type { Moment, Simulation } from "../scenes/simulation.ts";
import { UP } from "../sim/pose.ts";
import type { Renderer } from "../sim/render/renderer.ts";
import type { ActionSpace } from "../sim/robot/action-spaces.ts";
import { extent } from "../sim/shapes.ts";
import type { Agent, Decision } from "./agent.ts";
import { observe } from "./observation.ts";
import { AgentFault } from "./parts.ts";
import { perturbed } from "./perturbed.ts";

const RAISED = 0.003;
const SPARE_SECONDS = 5;
const SECONDS_PER_SUBGOAL = 10;

/** Work that no goal names: what is shut or stacked at the start may have to be opened or set aside, and a disturbance made good. */
function inTheWay({ things, world, perturbation }: Scene): number {
  const raised = things.filter(
    ({ base, kind }) =>
      kind !== "bean" && extent(world.bodies[base].solids, world.bodies[base].pose, UP)[0] > RAISED,
  );
  return (
    raised.length +
    things.filter(({ handle }) => handle).length +
    Number(perturbation.undoneGoal !== undefined)
  );
}

/** A scoop can be counted on for two beans at a time. */
const workOf = ({ goals }: Scene): number =>
  goals.reduce((sum, goal) => sum + (goal.verb === "pour" ? 2 + Math.ceil(goal.least / 2) : 1), 0);

export const defaultStepLimit = (scene: Scene, controlHz: number): number =>
  Math.round((SPARE_SECONDS + SECONDS_PER_SUBGOAL * (workOf(scene) + inTheWay(scene))) * controlHz);

/** A state, and what the agent did in it. The last step of an episode has no action. */
export type Step = Moment & Partial<Decision>;

export interface Trajectory {
  actionSpace: ActionSpace;
  steps: Step[];
  success: boolean;
  orderBroken: boolean;
  /** Why the agent could not go on, if it could not. */
  fault?: string;
}

/** Runs an agent until it has succeeded, failed by its own fault, or used its steps. */
export async function rollout(
  simulation: Simulation,
  agent: Agent,
  renderer: Renderer,
  stepLimit: number,
): Promise<Trajectory> {
  const steps: Step[] = [];
  const actor = perturbed(agent, simulation.scene);
  let fault: string | undefined;
  let achievedFor = 0;
  try {
    // A last goal that comes just in time still gets its run-on.
    while (simulation.allAchieved ? runsOn(simulation, steps, achievedFor) : steps.length < stepLimit) {
      const { moment } = simulation;
      const decision = await actor.step(observe(simulation.scene, steps.length, moment, renderer));
      steps.push({ ...moment, ...decision });
      simulation.step(agent.actionSpace, decision.action);
      achievedFor = simulation.allAchieved ? achievedFor + 1 : 0;
    }
  } catch (thrown) {
    if (!(thrown instanceof AgentFault)) throw thrown;
    fault = thrown.message;
  } finally {
    agent.close();
  }
  steps.push(simulation.moment);
  const { succeeded, orderBroken } = simulation;
  return {
    actionSpace: agent.actionSpace,
    steps,
    success: succeeded && fault === undefined,
    orderBroken,
    fault,
  };
}
