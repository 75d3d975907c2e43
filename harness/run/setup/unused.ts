import { activeRoles } from "../../../policies/system/spec.ts";
import { splitPrompt } from "../../../policies/vlm/prompts.ts";
import type { Job } from "../../workers/job.ts";
import { type CheckedOptions, flagName } from "./options.ts";

/** Returns a warning for each of `keys` that the user gave, or none if `reason` is false. */
export const notUsed = <Options>(
  options: Options,
  keys: readonly (keyof Options & string)[],
  reason: string | false,
): string[] =>
  keys
    .filter((key) => reason && options[key] !== undefined)
    .map((key) => `--${flagName(key)} is not used: ${reason}`);

/** Returns a warning for each option that has no effect, since the user probably expects it to have one. */
export function unusedOptions(options: CheckedOptions, { system, server, vlm }: Job): string[] {
  const active = activeRoles(system);
  const unplanned =
    system.planner.type === "none" &&
    (options.planner ? "there is no planner" : "there is no planner, unless --planner names one");
  const ungated = !options.baseline && "it goes with --baseline";
  const queued = options.queue !== undefined && "with --queue, give it to each worker";
  const reasons: Partial<Record<keyof CheckedOptions, string | false>> = {
    model: !vlm && "no part is a vision-language model. See --planner, --grounding and --switching",
    agentCalls: !vlm?.agent && "it goes with --agent vlm",
    agentTokens: !vlm?.agent && "it goes with --agent vlm",
    preset: !server && "the policy is not a server",
    switching: unplanned,
    lookAhead: unplanned,
    grounding:
      unplanned ||
      (!active.includes("grounding") &&
        (options.prompt ? "the prompt is blank" : "the policy takes no marks")),
    verifier: unplanned || (!active.includes("verifier") && "this switching rule does not look at the scene"),
    clockSteps: unplanned || (system.switching.type !== "clock" && "it goes with --switching clock"),
    margin: ungated,
    skipChanged: ungated,
    allowEasier: ungated,
    full: ungated,
    workers: queued,
    concurrency: !server && queued,
  };
  const blind = Object.entries(
    vlm?.agent ? { "agent-view": vlm.agent.prompts["agent-view"] } : (vlm?.prompts ?? {}),
  )
    .filter(
      ([, prompt]) =>
        !splitPrompt(prompt).some((name) => ["main", "wrist", "start", "pictures"].includes(name)),
    )
    .map(([kind]) => `The ${kind} prompt has no {{main}} or {{wrist}}, so the model sees no picture`);
  const unused = Object.entries(reasons).flatMap(([key, reason]) =>
    notUsed(options, [key as keyof CheckedOptions], reason),
  );
  return [...unused, ...blind];
}
