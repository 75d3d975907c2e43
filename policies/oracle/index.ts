import type { Random } from "../../scenes/random.ts";
import type { Simulation } from "../../scenes/simulation.ts";
import type { Grounding, Planner, Switching } from "../parts.ts";
import { oracleGrounding } from "./grounding.ts";
import { Intents } from "./intents.ts";
import { oraclePlanner } from "./plan.ts";
import { ScriptedPolicy } from "./scripted.ts";
import { sloppyGrounding } from "./sloppy.ts";
import { oracleSwitching } from "./switching.ts";
import { OracleView } from "./view.ts";

export interface Oracles {
  planner: Planner;
  grounding: Grounding;
  sloppy(random: Random): Grounding;
  switching: Switching;
  policy: ScriptedPolicy;
}

/** The four parts that read the true state of one episode. Nothing outside this folder does. */
export function createOracles(simulation: Simulation): Oracles {
  const view = new OracleView(simulation);
  const intents = new Intents(simulation.scene);
  const grounding = oracleGrounding(simulation, intents, view);
  return {
    planner: oraclePlanner(simulation, intents),
    grounding,
    sloppy: (random) => sloppyGrounding(grounding, simulation.scene, intents, random),
    switching: oracleSwitching(simulation, intents),
    policy: new ScriptedPolicy(simulation, intents, view),
  };
}
