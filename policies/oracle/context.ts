import type { Simulation } from "../../scenes/simulation.ts";
import { Intents } from "./intents.ts";
import { OracleView } from "./view.ts";

/** What the oracles of one episode share. */
export type OracleContext = { simulation: Simulation; intents: Intents; view: OracleView };

export function oracleContext(simulation: Simulation): OracleContext {
  return { simulation, intents: new Intents(simulation.scene), view: new OracleView(simulation) };
}
