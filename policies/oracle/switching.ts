import type { Simulation } from "../../scenes/simulation.ts";
import type { Switching } from "../parts.ts";
import { matchPlan } from "./plan.ts";

/** Marks that have led nowhere for this long are drawn again. */
const STALL_SECONDS = 3;
/** After a release, the time that a thing gets to land before it counts as misplaced. */
const LANDING_SECONDS = 0.75;

/** Works on the first subgoal that is not achieved, so one that is lost is done again. It never switches mid-carry. */
export function oracleSwitching(simulation: Simulation): Switching {
  const { controlHz } = simulation.world;
  /** Steps of the plan that serve no goal have no check, so they are done once they have been carried out. */
  const carriedOut = new Set<number>();
  let served: (number | undefined)[] | undefined;
  let releasedFor = 0;
  return {
    decide({ observation, plan, index, phase, age }) {
      served ??= matchPlan(simulation.scene, plan);
      const { grasping } = observation.robot;
      const stalled = age >= STALL_SECONDS * controlHz;
      releasedFor = phase === "deliver" && !grasping ? releasedFor + 1 : 0;
      if (grasping) return { index, redraw: stalled };

      const landed = releasedFor >= LANDING_SECONDS * controlHz;
      if (landed) carriedOut.add(index);
      const { verdicts } = simulation.moment;
      const next = served.findIndex(
        (goal, i) => !(goal === undefined ? carriedOut.has(i) : verdicts[goal].achieved),
      );
      if (next !== index) return { index: next < 0 ? index : next };
      const reason = verdicts[served[index] ?? -1]?.reason;
      if (reason === "moving" || reason === "settling")
        return { index, redraw: releasedFor >= STALL_SECONDS * controlHz };
      return { index, redraw: phase === "reach" ? stalled : landed };
    },
  };
}
