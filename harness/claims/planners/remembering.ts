// A planner module that leaves all grounding for later: the shipped planner's steps, without their marks.
import { openLearnedParts } from "../../../policies/learned/index.ts";
import type { Planner } from "../../../policies/parts.ts";

const { planner } = await openLearnedParts();

export default (): Planner => ({
  plan: async (observation) => (await planner.plan(observation)).map(({ marks: _, ...subgoal }) => subgoal),
});
