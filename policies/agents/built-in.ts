// The agents that `--agent` takes by name.
import type { PartContext } from "../system/part-table.ts";
import { vlmAgent } from "../vlm/agent.ts";
import type { AgentProgram } from "./arm.ts";

export interface BuiltInAgent {
  /** The run then needs `--model`, and `context.vlm()` gives it. */
  asksVlm?: true;
  /** Called once for each episode. */
  make(context: Pick<PartContext, "episode" | "vlm">): AgentProgram;
}

export const BUILT_IN_AGENTS: Record<string, BuiltInAgent> = {
  vlm: { asksVlm: true, make: ({ vlm }) => vlmAgent(vlm()) },
};
