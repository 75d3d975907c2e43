// How each part of a run is replaced by its oracle, or why it cannot be.
import { PART_NAMES, type PartName } from "../../../policies/parts.ts";
import { isOracle, type SystemSpec } from "../../../policies/system/spec.ts";
import type { CheckedOptions } from "../../run/setup/options.ts";

export const ORACLES = {
  planner: { planner: "oracle" },
  grounding: { grounding: "oracle" },
  switching: { switching: "oracle" },
  policy: { policy: "scripted", agent: undefined, device: undefined },
} satisfies Record<PartName, CheckedOptions>;

export interface PlannedSwap {
  part: PartName;
  /** The options that make the swap, or undefined if the part cannot be swapped. */
  changes?: CheckedOptions;
  /** Why the part cannot be swapped, or what else changes with it. */
  note: string | null;
}

function planSwap(part: PartName, system: SystemSpec): PlannedSwap {
  const { planner, grounding, prompt } = system;
  const skip = (note: string): PlannedSwap => ({ part, note });
  const swap = (note: string | null = null): PlannedSwap => ({ part, changes: ORACLES[part], note });
  const joint = grounding.type === "joint" && prompt !== "blank";
  if (system.policy.type === "agent")
    return part === "policy"
      ? swap("the scripted policy takes the place of the whole agent")
      : skip("an agent has no such part");
  if (planner.type === "none" && part === "planner")
    return {
      part,
      changes: { ...ORACLES.planner, ...ORACLES.grounding, ...ORACLES.switching },
      note: "the run has no planner, so oracle grounding and switching come with the plan",
    };
  if (planner.type === "none" && part !== "policy") return skip("the run has no planner, and so no subgoals");
  if (part === "grounding" && prompt === "blank") return skip("the policy is shown no marks");
  if (isOracle(system[part])) return skip("it is an oracle already");
  if (planner.type === "none") return swap("with no planner, the scripted policy also plans for itself");
  if (system.switching.type === "none" && part === "policy")
    return swap(
      "with no switching, the scripted policy does only the first subgoal, so longer tasks gain nothing",
    );
  if (joint && part === "planner")
    return skip("joint grounding takes its marks from the plan, and an oracle's plan has none");
  if (joint && part === "grounding" && planner.type !== "module")
    return swap("the model is no longer asked for boxes with its plan, so the plan can change too");
  return swap();
}

export const planSwaps = (system: SystemSpec): PlannedSwap[] =>
  PART_NAMES.map((part) => planSwap(part, system));
