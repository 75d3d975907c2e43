import { hasArrived, KEEPING_REASONS } from "../../scenes/goals/clauses.ts";
import { isByTouch, keepsHold } from "../../scenes/goals/verbs/index.ts";
import type { Simulation } from "../../scenes/simulation.ts";
import type { Subgoal, Switching, Verifier } from "../parts.ts";
import { checksOf, type Intent, type Intents } from "./intents.ts";
import { holds } from "./libero/steps.ts";

/** Marks are drawn again after this long without progress. */
export const STALL_SECONDS = 3;
/** After a release, the time that an object gets to land before it counts as misplaced. */
export const LANDING_SECONDS = 0.75;

/** For a preparatory step, which is no goal of the task and so has no label. */
const holdsNow = (simulation: Simulation, intent: Intent): boolean =>
  simulation.scene.world.imported
    ? holds(simulation, intent)
    : checksOf(simulation, intent).some(({ reason }) => KEEPING_REASONS.includes(reason));

const isDone = (simulation: Simulation, intent: Intent): boolean =>
  simulation.trueState.verdicts[intent.goal ?? -1]?.achieved ?? holdsNow(simulation, intent);

/** Answers from true state, so that a rule's timing can be studied apart from perception. As a picture would, it says yes before an object has come to rest. */
export const oracleVerifier = (simulation: Simulation, intents: Intents): Verifier => ({
  perStep: true,
  async count({ subgoal }) {
    const intent = intents.of(subgoal);
    const verdict = simulation.trueState.verdicts[intent?.goal ?? -1];
    return intent && Number(isDone(simulation, intent) || (verdict !== undefined && hasArrived(verdict)));
  },
});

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
      const current = meant[index];
      const { verdicts } = simulation.trueState;
      // Some steps are done with the hand still full, as a pour is.
      const doneHolding = current && keepsHold(current) && isDone(simulation, current);
      if (grasping && !doneHolding) return { index, redraw: stalled };

      const landed = releasedFor >= LANDING_SECONDS * controlHz;
      const inPlace = (): boolean => !current || holdsNow(simulation, current);
      const isTouched = current && isByTouch(current);
      if ((landed || doneHolding || isTouched) && current?.goal === undefined && inPlace())
        carriedOut.add(plan[index]);
      const next = plan.findIndex(
        (step, i) => !(verdicts[meant[i]?.goal ?? -1]?.achieved ?? carriedOut.has(step)),
      );
      if (next !== index) return { index: next < 0 ? plan.length : next };
      const reason = verdicts[current?.goal ?? -1]?.reason;
      if (phase !== "deliver") return { index, redraw: stalled };
      // Picking up an object that is only still rocking would set it rocking again.
      return { index, redraw: landed && reason !== "moving" && reason !== "settling" };
    },
  };
}
