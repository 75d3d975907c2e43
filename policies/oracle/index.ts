import type { Random } from "../../scenes/random.ts";
import type { Simulation } from "../../scenes/simulation.ts";
import type { Grounding, Planner, Switching, Verifier } from "../parts.ts";
import { oracleContext } from "./context.ts";
import { oracleGrounding } from "./grounding.ts";
import { importedGrounding } from "./libero/marks.ts";
import { importedSwitching } from "./libero/switching.ts";
import { lookAhead } from "./look-ahead.ts";
import { oraclePlanner } from "./plan.ts";
import { ScriptedPolicy } from "./scripted.ts";
import { sloppyGrounding } from "./sloppy.ts";
import { oracleSwitching, oracleVerifier } from "./switching.ts";

export interface Oracles {
  planner: Planner;
  grounding: Grounding;
  sloppy(random: Random): Grounding;
  lookAhead(planner: Planner): Planner;
  switching: Switching;
  verifier: Verifier;
  policy: ScriptedPolicy;
}

/** The parts that read the true state of one episode. Nothing outside this folder does. */
export function createOracles(simulation: Simulation): Oracles {
  const context = oracleContext(simulation);
  const { intents } = context;
  const { imported } = simulation.scene.world;
  const grounding = (imported ? importedGrounding : oracleGrounding)(context);
  return {
    planner: oraclePlanner(simulation, intents),
    grounding,
    sloppy: (random) => sloppyGrounding(grounding, simulation.scene, intents, random),
    lookAhead: (planner) => lookAhead(planner, simulation, intents),
    switching: (imported ? importedSwitching : oracleSwitching)(simulation, intents),
    verifier: oracleVerifier(simulation, intents),
    policy: new ScriptedPolicy(context),
  };
}
