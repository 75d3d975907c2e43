import type { Simulation } from "../../scenes/simulation.ts";
import type { Grounding, Planner, Switching } from "../parts.ts";
import { oracleGrounding } from "./grounding.ts";
import { oraclePlanner } from "./plan.ts";
import { ScriptedPolicy } from "./scripted.ts";
import { oracleSwitching } from "./switching.ts";
import { OracleView } from "./view.ts";

export interface Oracles {
  planner: Planner;
  grounding: Grounding;
  switching: Switching;
  policy: ScriptedPolicy;
}

/** The four parts that read the true state of one episode. Nothing outside this folder does. */
export function createOracles(simulation: Simulation): Oracles {
  const view = new OracleView(simulation);
  return {
    planner: oraclePlanner(simulation.scene),
    grounding: oracleGrounding(simulation, view),
    switching: oracleSwitching(simulation),
    policy: new ScriptedPolicy(simulation, view),
  };
}
