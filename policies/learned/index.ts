// The shipped planner and grounding. They read the instruction and the main picture, and nothing else.
import type { Grounding, Subgoal, VisualObservation } from "../parts.ts";
import { groundedByName } from "./decoupled.ts";
import { detector } from "./detector.ts";
import { SHIPPED } from "./files.ts";
import { LearnedGrounding } from "./grounding.ts";
import { openNetwork } from "./network.ts";
import { type PlannedStep, planSteps } from "./planner.ts";

export interface LearnedParts {
  steps(observation: VisualObservation): Promise<PlannedStep[]>;
  decoupledSteps(observation: VisualObservation): Promise<PlannedStep[]>;
  planner: { plan(observation: VisualObservation): Promise<Subgoal[]> };
  /** A new one for each episode. */
  grounding(): Grounding;
}

export async function openLearnedParts(): Promise<LearnedParts> {
  const detect = detector(await openNetwork(SHIPPED.grounding));
  const network = await openNetwork(SHIPPED.planner);
  const steps: LearnedParts["steps"] = (observation) => planSteps(network, detect, observation);
  return {
    steps,
    decoupledSteps: async (observation) =>
      groundedByName(await steps(observation), await detect(observation)),
    planner: { plan: async (observation) => (await steps(observation)).map(({ subgoal }) => subgoal) },
    grounding: () => new LearnedGrounding(detect),
  };
}
