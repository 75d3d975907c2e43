import { randomStream } from "../../scenes/random.ts";
import type { Simulation } from "../../scenes/simulation.ts";
import { type Agent, createAgent } from "../agent.ts";
import { idlePolicy, randomPolicy } from "../baselines.ts";
import { createOracles, type Oracles } from "../oracle/index.ts";
import { Orchestrator } from "../orchestrator.ts";
import type { PartName, Policy } from "../parts.ts";
import { activeParts, type SystemSpec } from "./spec.ts";
import {
  type EpisodeContext,
  loadModule,
  type UserModule,
  userGrounding,
  userPlanner,
  userPolicy,
  userSwitching,
} from "./user-module.ts";

/** Makes a new agent for an episode. `model` is the policy, if the spec names a model: its session belongs to the caller. */
export type System = (simulation: Simulation, model?: Policy) => Agent;

/** With no planner to hand it subgoals, `scripted` works through the task's goals by itself. */
function selfDirected(oracles: Oracles): Policy {
  const agent = createAgent(oracles.policy, new Orchestrator(oracles));
  return {
    actionSpace: agent.actionSpace,
    act: async (observation) => [(await agent.step(observation)).action],
  };
}

export async function loadSystem(spec: SystemSpec): Promise<System> {
  const modules: Partial<Record<PartName, UserModule>> = {};
  for (const part of activeParts(spec)) {
    const { type, path } = spec[part];
    if (type === "module" && path) modules[part] = await loadModule(part, path);
  }
  const planned = spec.planner.type !== "none";

  return (simulation, model) => {
    const { scene, world } = simulation;
    const oracles = createOracles(simulation);
    const context = (part: PartName): EpisodeContext => ({
      random: randomStream(scene.task, scene.seed, part),
      controlHz: world.controlHz,
    });
    const choose = <Part>(
      part: PartName,
      fromModule: (module: UserModule, context: EpisodeContext) => Part,
      builtIn: () => Part,
    ): Part => (modules[part] ? fromModule(modules[part], context(part)) : builtIn());

    const policy = choose("policy", userPolicy, () => {
      if (spec.policy.type === "scripted") return planned ? oracles.policy : selfDirected(oracles);
      if (spec.policy.type === "random") return randomPolicy(context("policy").random);
      if (spec.policy.type === "idle") return idlePolicy();
      if (!model) throw new Error(`no session was given for ${spec.policy.path}`);
      return model;
    });
    if (!planned) return createAgent(policy);
    const orchestrator = new Orchestrator({
      planner: choose("planner", userPlanner, () => oracles.planner),
      grounding:
        spec.prompt === "blank" ? undefined : choose("grounding", userGrounding, () => oracles.grounding),
      switching: choose("switching", userSwitching, () => oracles.switching),
    });
    return createAgent(policy, orchestrator);
  };
}
