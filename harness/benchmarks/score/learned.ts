// The shipped planner, set up to answer a dataset's rows.
import { SHIPPED } from "../../../policies/learned/files.ts";
import { openLearnedParts } from "../../../policies/learned/index.ts";
import { identifyFile } from "../../../policies/system/identify.ts";
import { InputError } from "../../../sim/errors.ts";
import type { Answerer } from "./answerer.ts";
import type { Parts, Scorer } from "./kinds.ts";
import type { CheckedScoreOptions } from "./options.ts";

export async function learnedAnswerer(
  { config }: Scorer,
  { planning = "joint" }: CheckedScoreOptions,
): Promise<Answerer> {
  if (config === "subtask_states")
    throw new InputError(
      "the shipped planner plans from a first frame. Use score decomposition or grounded-plans",
    );
  const { hash } = await identifyFile(SHIPPED.planner);
  const learned = await openLearnedParts();
  const parts: Parts = {
    decompose: learned.planner.plan,
    next: async () => undefined,
    count: async () => undefined,
    groundedPlan: planning === "joint" ? learned.steps : learned.decoupledSteps,
  };
  return {
    name: "learned",
    identity: { planner: hash, ...(config === "grounded_plans" && { planning }) },
    columns: [],
    open: async () => ({ lanes: 1, partsFor: () => ({ parts, queries: [] }) }),
  };
}
