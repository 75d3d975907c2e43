// The system under test, with a default for each part that the options leave out.
import { agentSpec } from "../../../policies/agents/spec.ts";
import { takesMarks } from "../../../policies/system/marks.ts";
import { rowOf } from "../../../policies/system/part-table.ts";
import {
  activeRoles,
  isOracle,
  type PartSpec,
  partSpec,
  type SystemSpec,
} from "../../../policies/system/spec.ts";
import { InputError } from "../../../sim/errors.ts";
import type { Job } from "../../workers/job.ts";
import { type CheckedOptions, flagName, NOT_FOR_AGENTS } from "./options.ts";

/** The time that `--switching clock` gives each subgoal, which matches the default step limit per subgoal. */
const CLOCK_SECONDS = 10;

type Defaults = Record<"planner" | "grounding" | "switching" | "verifier", string> &
  Pick<SystemSpec, "prompt">;

const SHIPPED_PARTS = {
  planner: "learned",
  grounding: "learned",
  switching: "verifier",
  verifier: "learned",
};
const ORACLES = { planner: "oracle", grounding: "oracle", switching: "oracle" };
/** They act alike whatever they are shown. */
export const BLIND_POLICIES = ["idle", "random"];

/** No part reads true state, unless the policy or the planner is an oracle itself. The others then are too. */
function defaultsFor(policy: PartSpec, marked: boolean, options: CheckedOptions): Defaults {
  // With a blank prompt the grounding is idle. With marks, `systemWith` demands that one be named.
  if (!marked)
    return { planner: "none", grounding: "learned", switching: "gripper", verifier: "vlm", prompt: "blank" };
  const named = options.planner === undefined ? undefined : partSpec("planner", options.planner).type;
  const hasOracles =
    named !== "learned" && (isOracle(policy) || rowOf("planner", named ?? "")?.readsTrueState);
  return {
    ...SHIPPED_PARTS,
    // The shipped verifier judges by the marks.
    ...(options.prompt === "blank" && { switching: "gripper", verifier: "vlm" }),
    ...(options.switching && options.model && { verifier: "vlm" }),
    ...(hasOracles && ORACLES),
    ...(BLIND_POLICIES.includes(policy.type) &&
      !(options.grounding ?? options.switching) && { planner: "none" }),
    prompt: "marks",
  };
}

export function agentFor(typed: string, options: CheckedOptions): PartSpec {
  const clash = NOT_FOR_AGENTS.find((key) => options[key] && !(key === "planner" && options[key] === "none"));
  if (clash)
    throw new InputError(
      `--agent cannot go with --${flagName(clash)}: an agent drives the arm itself, with no other part. Leave out one of them`,
    );
  return agentSpec(typed);
}

/** `marked` says whether the policy takes marks. */
export function systemWith(
  options: CheckedOptions,
  policy: PartSpec,
  marked: boolean,
  controlHz: number,
): SystemSpec {
  const defaults = defaultsFor(policy, marked, options);
  const planner = partSpec("planner", options.planner ?? defaults.planner);
  const system: SystemSpec = {
    policy,
    planner,
    grounding: partSpec("grounding", options.grounding ?? defaults.grounding),
    switching: partSpec("switching", options.switching ?? defaults.switching),
    verifier: partSpec("verifier", options.verifier ?? defaults.verifier),
    prompt: options.prompt ?? defaults.prompt,
    clockSteps: options.clockSteps ?? CLOCK_SECONDS * controlHz,
    lookAhead: Boolean(options.lookAhead) && planner.type !== "none",
  };
  if (!marked && !options.grounding && activeRoles(system).includes("grounding"))
    throw new InputError(
      "--prompt marks needs a grounding to draw them, and a policy that takes no marks has none by default. Name one with --grounding",
    );
  if (system.grounding.type === "joint" && planner.type === "oracle" && system.prompt === "marks")
    throw new InputError(
      "--grounding joint takes the marks from the plan, so it needs --planner learned, vlm, vlm-next or a module",
    );
  return system;
}

export async function systemFor(
  options: CheckedOptions,
  policy: PartSpec,
  { server, controlHz }: Pick<Job, "server" | "controlHz">,
): Promise<SystemSpec> {
  const marked = policy.type !== "agent" && (await takesMarks(policy, server?.preset));
  return systemWith(options, policy, marked, controlHz);
}

/** An oracle plans from the task's goals, and a server that is handed subgoals never sees the instruction. */
export function readsInstruction({ system, server }: Pick<Job, "system" | "server">): boolean {
  const { policy, planner, switching } = system;
  if (["learned", "module", "vlm", "vlm-next"].includes(planner.type)) return true;
  if (policy.type === "module" || policy.type === "agent") return true;
  return Boolean(server?.preset.text) && (planner.type === "none" || switching.type === "none");
}
