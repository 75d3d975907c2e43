// A planner module for the published decoupled system: each name of the shipped planner is looked up by itself, in the first frame.
import { openLearnedParts } from "../../../policies/learned/index.ts";
import type { Planner } from "../../../policies/parts.ts";

const { decoupledSteps } = await openLearnedParts();

export default (): Planner => ({
  plan: async (observation) => (await decoupledSteps(observation)).map(({ subgoal }) => subgoal),
});
