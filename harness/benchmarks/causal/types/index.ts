// The twelve types of Causal-Plan-Bench (arXiv 2606.01810), in its four dimensions.
import type { QuestionTemplate } from "../draft.ts";
import { stateEvolution, stepDependency, stepPurpose } from "./composition.ts";
import { affordancePostcondition, affordingPart, spatialPostcondition } from "./effects.ts";
import { affordancePrecondition, physicalFeasibility, spatialPrecondition } from "./executability.ts";
import { counterfactual, failureRecovery, planRepair } from "./robustness.ts";

const DIMENSIONS: Record<string, Record<string, QuestionTemplate>> = {
  executability: {
    spatial_precondition: spatialPrecondition,
    affordance_precondition: affordancePrecondition,
    physical_feasibility: physicalFeasibility,
  },
  effects: {
    affording_part: affordingPart,
    spatial_postcondition: spatialPostcondition,
    affordance_postcondition: affordancePostcondition,
  },
  composition: {
    state_evolution: stateEvolution,
    step_purpose: stepPurpose,
    step_dependency: stepDependency,
  },
  robustness: { plan_repair: planRepair, counterfactual, failure_recovery: failureRecovery },
};

export const QUESTION_TYPES = Object.entries(DIMENSIONS).flatMap(([dimension, types]) =>
  Object.entries(types).map(([type, draft]) => ({ dimension, type, draft })),
);
