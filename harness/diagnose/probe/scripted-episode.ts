// Runs an episode with the scripted policy, to supply realistic observations for probing another policy.
import { type Agent, createAgent } from "../../../policies/agent.ts";
import { createOracles } from "../../../policies/oracle/index.ts";
import { Orchestrator } from "../../../policies/orchestrator.ts";
import type { Directive } from "../../../policies/parts.ts";
import { rollout } from "../../../policies/rollout.ts";
import type { Observation } from "../../../scenes/observation.ts";
import type { Simulation } from "../../../scenes/simulation.ts";
import type { Renderer } from "../../../sim/render/renderer.ts";
import type { Action } from "../../../sim/robot/action-spaces.ts";

/** One pick and place takes about 4 s. */
const WATCHED_SECONDS = 4;
const SAMPLE_COUNT = 16;

export interface ProbeInput {
  observation: Observation;
  directive?: Directive;
}

/** Calls `visit` at evenly spaced steps. Returns the scripted policy's `ee_delta` action for every step. */
export async function runScripted(
  simulation: Simulation,
  renderer: Renderer,
  visit: (input: ProbeInput) => Promise<void>,
): Promise<Action[]> {
  const oracles = createOracles(simulation);
  const teacher = createAgent(oracles.policy, new Orchestrator(oracles));
  const steps = WATCHED_SECONDS * simulation.world.controlHz;
  const actions: Action[] = [];
  const watched: Agent = {
    ...teacher,
    async step(observation) {
      const decision = await teacher.step(observation);
      const { step } = observation;
      actions.push(decision.action);
      if (step < steps && step % Math.ceil(steps / SAMPLE_COUNT) === 0)
        await visit({ observation, directive: decision.directive });
      return decision;
    },
  };
  await rollout(simulation, watched, renderer, steps);
  return actions;
}
