// Makes each episode's agent from its spec.
import type { ActionSpace } from "../../sim/robot/action-spaces.ts";
import type { PartContext } from "../system/part-table.ts";
import type { PartSpec } from "../system/spec.ts";
import { loadModule } from "../system/user-module.ts";
import type { AgentProgram } from "./arm.ts";
import { BUILT_IN_AGENTS } from "./built-in.ts";

export interface EpisodeAgent {
  program: AgentProgram;
  /** That of `arm.step`, and of the record. */
  actionSpace: ActionSpace;
  /** Called once when the episode is over, however it ended. */
  close?(): void;
}

type MakeAgent = (context: Pick<PartContext, "episode" | "vlm">) => EpisodeAgent;

export async function loadAgent({ path, socket, builtIn = "" }: PartSpec): Promise<MakeAgent> {
  if (path) {
    const { default: run, actionSpace } = await loadModule("agent", path);
    return ({ episode }) => ({
      actionSpace,
      program: (arm) => Reflect.apply(run, undefined, [arm, episode]),
    });
  }
  if (socket) {
    const { pythonAgent } = await import("./python.ts");
    return () => ({ actionSpace: "ee_delta", ...pythonAgent(socket) });
  }
  return (context) => ({ actionSpace: "ee_delta", program: BUILT_IN_AGENTS[builtIn].make(context) });
}
