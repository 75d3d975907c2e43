import type { Situation, Switching, Verifier, VisualObservation } from "../parts.ts";
import type { Cue } from "./cues.ts";
import { track } from "./tracking.ts";

/** Whether to proceed to the next subgoal, given the observation at which this one began. Undefined if it cannot say. */
export type Judge = (start: VisualObservation, situation: Situation) => Promise<boolean | undefined>;

export const verifierJudge =
  (verifier: Verifier): Judge =>
  async (_, { observation, plan, index, marks }) =>
    (await track(verifier, observation, plan, [index], { [index]: marks }))[0];

/** VP-VLA's rule (arXiv 2603.22003): at each cue, a model sees the subgoal's first frame and this one. Each decision redraws the marks. */
export function eventSwitching(cue: Cue, judge: Judge): Switching {
  let start: { index: number; observation: VisualObservation } | undefined;
  return {
    async decide(situation) {
      const { observation, plan, index } = situation;
      if (start?.index !== index) start = { index, observation };
      const proceed = cue(observation.robot, plan[index])
        ? await judge(start.observation, situation)
        : undefined;
      return { index: index + Number(proceed ?? false), redraw: proceed === false };
    },
  };
}
