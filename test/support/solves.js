import { createAgent } from "../../policies/agent.ts";
import { createOracles } from "../../policies/oracle/index.ts";
import { Orchestrator } from "../../policies/orchestrator.ts";
import { rollout } from "../../policies/rollout.ts";
import { started } from "./scenes.js";

/** Whether `scripted` succeeds in a scene. */
export async function solves(scene) {
  const simulation = started(scene);
  const oracles = createOracles(simulation);
  return (await rollout(simulation, createAgent(oracles.policy, new Orchestrator(oracles)))).success;
}
