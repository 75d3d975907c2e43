// Runs a predicted plan in the simulator, from its boxes alone.
import { attempt, wait } from "../../../policies/oracle/attempt.ts";
import { Simulation } from "../../../scenes/simulation.ts";
import { type GroundedAction, type Layout, movesOf, resolveActions } from "./grounded.ts";
import { stepOf } from "./moves.ts";

/** The plan is being scored, not the controller, so a step that slips is tried again. */
const TRIES = 3;
/** Long enough for a stack to topple. */
const RUN_ON_SECONDS = 1;
/** A plan is given up after this many failed steps. */
const MOST_FAILED_STEPS = 3;

/** Whether the task is solved once every step has been tried. */
export async function executePlan(layout: Layout, actions: readonly GroundedAction[]): Promise<boolean> {
  const { scene } = layout;
  const plan = movesOf(resolveActions(layout, actions)).map((move) => stepOf(scene, move));
  const simulation = Simulation.start({ ...scene, perturbation: { name: "none" } });
  try {
    for (let [index, failed] = [0, 0]; index < plan.length && failed < MOST_FAILED_STEPS; index++)
      if (!(await attempt(simulation, plan, index, TRIES)).done) failed++;
    wait(simulation, RUN_ON_SECONDS);
    return simulation.succeeded;
  } finally {
    simulation.free();
  }
}
