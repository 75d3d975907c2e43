import type { Simulation } from "../../../scenes/simulation.ts";
import type { Subgoal, Switching } from "../../parts.ts";
import type { Intents } from "../intents.ts";
import { holds } from "./steps.ts";

/** Marks are drawn again after this many steps in one phase. The arm of an imported scene is slow. */
export const STALL_STEPS = 120;
/** After a release, the steps that an object gets to land before it counts as misplaced. */
export const LANDING_STEPS = 12;

/** Works on the first step that does not hold, so a goal that is lost is done again. A predicate can hold in mid-air, so it waits for the release. */
export function importedSwitching(simulation: Simulation, intents: Intents): Switching {
  /** Steps that serve no goal stay done once they have been carried out. */
  const carriedOut = new Set<Subgoal>();
  let releasedFor = 0;
  return {
    decide({ observation, plan, index, phase, age }) {
      const { grasping } = observation.robot;
      releasedFor = phase === "deliver" && !grasping ? releasedFor + 1 : 0;
      const current = intents.of(plan[index]);
      const isDone = current ? holds(simulation, current) : releasedFor >= LANDING_STEPS;
      if (grasping && !(isDone && current?.verb === "lift")) return { index, redraw: age >= STALL_STEPS };
      if (isDone && current?.goal === undefined) carriedOut.add(plan[index]);
      const { verdicts } = simulation.trueState;
      const next = plan.findIndex(
        (step) => !(verdicts[intents.of(step)?.goal ?? -1]?.achieved ?? carriedOut.has(step)),
      );
      if (next !== index) return { index: next < 0 ? plan.length : next };
      return { index, redraw: phase !== "deliver" ? age >= STALL_STEPS : releasedFor >= LANDING_STEPS };
    },
  };
}
