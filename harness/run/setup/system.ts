// The system under test, with a default for each part that the options leave out.
import { agentSpec } from "../../../policies/agents/spec.ts";
import { takesMarks } from "../../../policies/system/marks.ts";
import { activeRoles, type PartSpec, partSpec, type SystemSpec } from "../../../policies/system/spec.ts";
import { InputError } from "../../../sim/errors.ts";
import type { Job } from "../../workers/job.ts";
import { type CheckedOptions, flagName, NOT_FOR_AGENTS } from "./options.ts";

/** The time that `--switching clock` gives each subgoal, which matches the default step limit per subgoal. */
const CLOCK_SECONDS = 10;

/** A policy that takes marks gets them from the oracles. Any other gets no true state that was not asked for. */
const DEFAULTS = {
  withMarks: { planner: "oracle", switching: "oracle", prompt: "marks" },
  withoutMarks: { planner: "none", switching: "gripper", prompt: "blank" },
} as const;

export function agentFor(typed: string, options: CheckedOptions): PartSpec {
  const clash = NOT_FOR_AGENTS.find((key) => options[key] && !(key === "planner" && options[key] === "none"));
  if (clash)
    throw new InputError(
      `--agent cannot go with --${flagName(clash)}: an agent drives the arm itself, with no other part. Leave out one of them`,
    );
  return agentSpec(typed);
}

export async function systemFor(
  options: CheckedOptions,
  policy: PartSpec,
  { server, controlHz }: Pick<Job, "server" | "controlHz">,
): Promise<SystemSpec> {
  const marked = policy.type !== "agent" && (await takesMarks(policy, server?.preset));
  const defaults = DEFAULTS[marked ? "withMarks" : "withoutMarks"];
  const planner = partSpec("planner", options.planner ?? defaults.planner);
  const system: SystemSpec = {
    policy,
    planner,
    grounding: partSpec("grounding", options.grounding ?? "oracle"),
    switching: partSpec("switching", options.switching ?? defaults.switching),
    verifier: partSpec("verifier", options.verifier ?? "vlm"),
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
      "--grounding joint takes the marks from the plan, so it needs --planner vlm, vlm-next or a module",
    );
  return system;
}

/** An oracle plans from the task's goals, and a server that is handed subgoals never sees the instruction. */
export function readsInstruction({ system, server }: Pick<Job, "system" | "server">): boolean {
  const { policy, planner, switching } = system;
  if (planner.type === "module" || planner.type.startsWith("vlm") || policy.type === "module") return true;
  if (policy.type === "agent") return true;
  return Boolean(server?.preset.text) && (planner.type === "none" || switching.type === "none");
}
