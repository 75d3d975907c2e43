// A vision-language model as parts of an orchestrator.

import { AgentFault } from "../../sim/errors.ts";
import type { Grounding, Planner, Verifier } from "../parts.ts";
import type { Judge } from "../switching/event.ts";
import { CHECK_STEPS } from "../switching/verifying.ts";
import type { Vlm } from "./questions.ts";

/** Without a plan or marks there is nothing to act on, so the episode fails, and its message says how. */
function unanswered({ queries }: Vlm): never {
  const { kind, status } = queries[queries.length - 1];
  throw new AgentFault(
    status === "refused"
      ? `the model refused the ${kind} question`
      : `the model's answer to the ${kind} question was unusable`,
  );
}

export const decomposingPlanner = (vlm: Vlm, joint: boolean): Planner => ({
  plan: async (observation, rejected) =>
    (await vlm.decompose(observation, joint, rejected)) ?? unanswered(vlm),
});

/** Asks for one subgoal at a time. A model that has none to give is asked again later. */
export function stepwisePlanner(vlm: Vlm, joint: boolean): Planner {
  let idleUntil = 0;
  return {
    async plan(observation, rejected) {
      const first = await vlm.next(observation, joint, rejected);
      if (first === null) throw new AgentFault("the model held the task to be done before it began");
      return [first ?? unanswered(vlm)];
    },
    async extend({ observation }, rejected) {
      if (observation.step < idleUntil) return [];
      const next = await vlm.next(observation, joint, rejected);
      if (!next) idleUntil = observation.step + CHECK_STEPS;
      return next ? [{ ...next, stepwise: true }] : [];
    },
  };
}

/** Keeps the marks from before the grasp during the carry, when the arm occludes the scene, and whenever the model gives none. */
export const vlmGrounding = (vlm: Vlm): Grounding => ({
  ground: async ({ observation, plan, index, phase, marks }) =>
    (phase === "deliver" && marks) ||
    ((await vlm.locate(observation, plan[index])) ?? marks ?? unanswered(vlm)),
});

export const jointGrounding: Grounding = {
  ground({ plan, index }) {
    const { marks, sentence } = plan[index];
    if (!marks) throw new AgentFault(`the plan's step "${sentence}" has no marks for --grounding joint`);
    return marks;
  },
};

export const vlmVerifier = (vlm: Vlm): Verifier => ({
  count: ({ observation, subgoal }) => vlm.count(observation, subgoal),
});

export const vlmJudge =
  (vlm: Vlm): Judge =>
  (start, { observation, plan, index }) =>
    vlm.proceeds(start, observation, plan[index]);
