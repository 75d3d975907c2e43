import { checkJoint, checkPut, KEEPS } from "../../scenes/goals/clauses.ts";
import { placeOf } from "../../scenes/places.ts";
import type { Simulation } from "../../scenes/simulation.ts";
import type { Subgoal, Switching } from "../parts.ts";
import type { Intent, Intents } from "./intents.ts";

/** Marks that have led nowhere for this long are drawn again. */
const STALL_SECONDS = 3;
/** After a release, the time that a thing gets to land before it counts as misplaced. */
const LANDING_SECONDS = 0.75;

/** For a step that serves no goal of the task, and so has no verdict. */
function isSoNow({ scene: { things }, world }: Simulation, intent: Intent): boolean {
  return intent.things.some((thing) => {
    const { body } = things[thing];
    const { reason } =
      intent.verb === "put"
        ? checkPut(world, body, placeOf(things, world.spec, world.state.bodies, intent), [])
        : checkJoint(world, body, intent.verb);
    return KEEPS.includes(reason);
  });
}

/** Works on the first subgoal that is not achieved, so one that is lost is done again. It never switches mid-carry. */
export function oracleSwitching(simulation: Simulation, intents: Intents): Switching {
  const { controlHz } = simulation.world;
  /** Steps that serve no goal stay done once they have been carried out. */
  const carriedOut = new Set<Subgoal>();
  let releasedFor = 0;
  return {
    decide({ observation, plan, index, phase, age }) {
      const meant = plan.map((step) => intents.of(step));
      const { grasping } = observation.robot;
      const stalled = age >= STALL_SECONDS * controlHz;
      releasedFor = phase === "deliver" && !grasping ? releasedFor + 1 : 0;
      if (grasping) return { index, redraw: stalled };

      const landed = releasedFor >= LANDING_SECONDS * controlHz;
      const current = meant[index];
      if (landed && current?.goal === undefined && (!current || isSoNow(simulation, current)))
        carriedOut.add(plan[index]);
      const { verdicts } = simulation.moment;
      const next = plan.findIndex(
        (step, i) => !(verdicts[meant[i]?.goal ?? -1]?.achieved ?? carriedOut.has(step)),
      );
      if (next !== index) return { index: next < 0 ? plan.length : next };
      const reason = verdicts[current?.goal ?? -1]?.reason;
      if (phase === "reach") return { index, redraw: stalled };
      // Picking up a thing that is only still rocking would set it rocking again.
      return { index, redraw: landed && reason !== "moving" && reason !== "settling" };
    },
  };
}
