import { stepsIn } from "../../scenes/goals/timing.ts";
import { endsInHand } from "../../scenes/goals/verbs/index.ts";
import { LIFT_METRES, LIFT_SECONDS } from "../../scenes/goals/verbs/lift.ts";
import type { Switching } from "../parts.ts";
import { SETTLE_STEPS } from "./cues.ts";

/** Lets a rule move on in mid-carry after a lift, which ends with no release. The robot's own state tells when. */
export function withLifts(rule: Switching, controlHz: number): Switching {
  let [graspHeight, highSteps] = [Infinity, 0];
  return {
    async decide(situation) {
      const { observation, plan, index } = situation;
      const { grasping, gripper, hand } = observation.robot;
      const height = hand.position[2];
      // A slip does not start the lift anew. Opening the fingers does.
      if (gripper < 0) graspHeight = Infinity;
      else if (grasping) graspHeight = Math.min(graspHeight, height);
      highSteps = grasping && height >= graspHeight + LIFT_METRES ? highSteps + 1 : 0;
      const decision = await rule.decide(situation);
      const lifted = endsInHand(plan[index]) && highSteps >= stepsIn(LIFT_SECONDS, controlHz) + SETTLE_STEPS;
      return lifted ? { index: index + 1 } : decision;
    },
  };
}
