// Names the agent under test. It fills the policy's role, in a system with no other part.
import { statSync } from "node:fs";
import { extname, resolve } from "node:path";
import { InputError, suggest } from "../../sim/errors.ts";
import { PYTHON_POLICY } from "../remote/address.ts";
import { MODULE_ENDINGS, type PartSpec } from "../system/spec.ts";
import { BUILT_IN_AGENTS } from "./built-in.ts";

/** Stands before an agent's name where a run's settings name the policy. */
export const AGENT_PREFIX = "agent:";
/** Holds the path of the socket on which Python's `evaluate` serves its agent. */
export const AGENT_SOCKET_VARIABLE = "TABLELOOP_AGENT_SOCKET";

export function agentSpec(typed: string): PartSpec {
  const names = Object.keys(BUILT_IN_AGENTS);
  if (names.includes(typed.toLowerCase())) return { type: "agent", builtIn: typed.toLowerCase() };
  if (typed === PYTHON_POLICY) {
    const socket = process.env[AGENT_SOCKET_VARIABLE];
    if (socket) return { type: "agent", address: PYTHON_POLICY, socket };
    throw new InputError(
      `the agent "${PYTHON_POLICY}" was a function given to tableloop.evaluate, and only that can run it. Call it again, or give another --agent`,
    );
  }
  if (!MODULE_ENDINGS.includes(extname(typed).toLowerCase()))
    throw new InputError(
      `unknown agent "${typed}". ${suggest(typed, names)} A file must end in ${MODULE_ENDINGS.join(", ")}. An agent in Python runs through tableloop.evaluate(agent=...)`,
    );
  if (!statSync(typed, { throwIfNoEntry: false })?.isFile()) throw new InputError(`${typed}: no such file`);
  return { type: "agent", path: resolve(typed) };
}
