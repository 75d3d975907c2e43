// Names the system under test, as plain data that a worker can build it from.

import { statSync } from "node:fs";
import { extname, resolve } from "node:path";
import { InputError, suggest } from "../../sim/errors.ts";
import { BUILT_IN_AGENTS } from "../agents/built-in.ts";
import { SHIPPED } from "../learned/files.ts";
import { checkpointIn } from "../lerobot/address.ts";
import { type OraclePart, PART_NAMES, type PartName } from "../parts.ts";
import { isServerAddress, readServerAddress } from "../remote/address.ts";
import { PART_TABLE, type PartType, rowOf } from "./part-table.ts";

/** A verifier is no part of its own: it serves the switching rule. */
export type Role = PartName | "verifier";
export const ROLES: readonly Role[] = [...PART_NAMES, "verifier"];

const namesFor = (role: Role): PartType[] =>
  (Object.keys(PART_TABLE[role]) as PartType[]).filter(
    (type) => !["module", "onnx", "server"].includes(type),
  );

export const MODULE_ENDINGS = [".js", ".mjs", ".cjs"];

export const PROMPTS = ["marks", "blank"] as const;

export interface PartSpec {
  /** An `agent` is in the policy's role. */
  type: PartType | "agent";
  /** The file of a module or a model, `learned` included. */
  path?: string;
  /** Of a policy server, as in openpi://localhost:8000. */
  address?: string;
  /** The name of a built-in agent. */
  builtIn?: string;
  /** Where Python serves an agent. */
  socket?: string;
}

export interface SystemSpec extends Record<Role, PartSpec> {
  prompt: (typeof PROMPTS)[number];
  clockSteps: number;
  lookAhead: boolean;
}

export function partSpec(role: Role, typed: string): PartSpec {
  const type = namesFor(role).find((name) => name === typed.toLowerCase());
  if (type) return { type, path: type === "learned" ? SHIPPED[role] : undefined };
  if (role === "policy" && checkpointIn(typed) !== undefined) return { type: "server", address: typed };
  if (role === "policy" && isServerAddress(typed))
    return { type: "server", address: readServerAddress(typed).name };
  const endings = role === "policy" || role === "verifier" ? [".onnx", ...MODULE_ENDINGS] : MODULE_ENDINGS;
  const ending = extname(typed).toLowerCase();
  if (!endings.includes(ending))
    throw new InputError(
      `unknown ${role} "${typed}". ${suggest(typed, namesFor(role))} A file must end in ${endings.join(", ")}${role === "policy" ? ", a LeRobot checkpoint is lerobot:PATH, and a server's address starts with openpi://, vla-eval://, gr00t:// or ladder://. To export a PyTorch model, see docs/onnx.md" : ""}`,
    );
  if (!statSync(typed, { throwIfNoEntry: false })?.isFile()) throw new InputError(`${typed}: no such file`);
  return { type: ending === ".onnx" ? "onnx" : "module", path: resolve(typed) };
}

/** The role as messages and flags have it. */
export const nameOfRole = (spec: SystemSpec, role: Role): Role | "agent" =>
  spec[role].type === "agent" ? "agent" : role;

/** Of a policy or a verifier. */
export const isModel = ({ type }: PartSpec): boolean => type === "onnx" || type === "learned";
export const isOracle = ({ type }: PartSpec): boolean => type === "oracle" || type === "scripted";

/** Without a planner there is only the policy. A blank prompt needs no grounding, and a blind rule no verifier. */
export function activeRoles({ planner, switching, prompt }: SystemSpec): Role[] {
  if (planner.type === "none") return ["policy"];
  const idle = { grounding: prompt === "blank", verifier: !rowOf("switching", switching.type)?.asksVerifier };
  return ROLES.filter((role) => !(role === "grounding" || role === "verifier") || !idle[role]);
}

/** The roles that a vision-language model fills. */
export const vlmRoles = (spec: SystemSpec): Role[] =>
  activeRoles(spec).filter(
    (role) => (BUILT_IN_AGENTS[spec[role].builtIn ?? ""] ?? rowOf(role, spec[role].type))?.asksVlm,
  );

/** The parts that read true state. `typeOf` gives each role's row, or any other name for one that is idle or a file. */
export const partsReadingTrueState = (typeOf: (role: Role) => string, lookAhead: boolean): OraclePart[] => [
  ...PART_NAMES.filter((part) =>
    (part === "switching" ? [part, "verifier" as const] : [part]).some(
      (role) => rowOf(role, typeOf(role))?.readsTrueState,
    ),
  ),
  ...(lookAhead ? (["look-ahead"] as const) : []),
];

export const oracleParts = (spec: SystemSpec): OraclePart[] =>
  partsReadingTrueState(
    (role) => (activeRoles(spec).includes(role) ? spec[role].type : "none"),
    spec.lookAhead,
  );
