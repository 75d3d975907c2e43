import type { Scene } from "../../../scenes/scene.ts";
import { Simulation } from "../../../scenes/simulation.ts";
import { Rasteriser } from "../../../sim/render/raster/rasteriser.ts";
import { createAgent } from "../../agent.ts";
import { createOracles, type Oracles } from "../../oracle/index.ts";
import { Orchestrator } from "../../orchestrator.ts";
import type { Policy } from "../../parts.ts";
import { rollout } from "../../rollout.ts";

/** Time for one pick and place, with some to spare. */
const STEP_LIMIT = 130;

/** Whether a policy succeeds, under the oracle's plan, marks and switching. */
export async function succeeds(scene: Scene, policyOf: (oracles: Oracles) => Policy): Promise<boolean> {
  const simulation = Simulation.start(scene);
  try {
    const oracles = createOracles(simulation);
    const agent = createAgent(policyOf(oracles), new Orchestrator(oracles));
    return (await rollout(simulation, agent, new Rasteriser(scene.world), STEP_LIMIT)).success;
  } finally {
    simulation.free();
  }
}
