// Names the system under test, as plain data that a worker can build it from.
import { statSync } from "node:fs";
import { extname, resolve } from "node:path";
import { InputError, suggest } from "../../sim/errors.ts";
import { packageFile } from "../../sim/package-file.ts";
import type { PartName } from "../parts.ts";

const BUILT_IN = {
  planner: ["oracle", "none"],
  grounding: ["oracle"],
  switching: ["oracle"],
  policy: ["learned", "scripted", "idle", "random"],
} as const;

const MODULE_ENDINGS = [".js", ".mjs", ".cjs"];

export const PART_NAMES = Object.keys(BUILT_IN) as PartName[];
export const PROMPTS = ["marks", "blank"] as const;

export interface PartSpec {
  type: (typeof BUILT_IN)[PartName][number] | "module" | "onnx";
  /** The file of a module or a model, `learned` included. */
  path?: string;
}

export interface SystemSpec extends Record<PartName, PartSpec> {
  prompt: (typeof PROMPTS)[number];
}

export function partSpec(part: PartName, typed: string): PartSpec {
  const type = BUILT_IN[part].find((name) => name === typed.toLowerCase());
  if (type) return { type, path: type === "learned" ? packageFile("policies/learned.onnx") : undefined };
  const endings = part === "policy" ? [".onnx", ...MODULE_ENDINGS] : MODULE_ENDINGS;
  const ending = extname(typed).toLowerCase();
  if (!endings.includes(ending))
    throw new InputError(
      `unknown ${part} "${typed}". ${suggest(typed, BUILT_IN[part])} A file must end in ${endings.join(", ")}${part === "policy" ? ". To export a PyTorch model, see docs/onnx.md" : ""}`,
    );
  if (!statSync(typed, { throwIfNoEntry: false })?.isFile()) throw new InputError(`${typed}: no such file`);
  return { type: ending === ".onnx" ? "onnx" : "module", path: resolve(typed) };
}

export const isModel = ({ type }: PartSpec): boolean => type === "onnx" || type === "learned";

/** The parts that take part: without a planner there is only the policy, and a blank prompt needs no grounding. */
export function activeParts({ planner, prompt }: SystemSpec): PartName[] {
  return planner.type === "none"
    ? ["policy"]
    : PART_NAMES.filter((part) => part !== "grounding" || prompt !== "blank");
}

/** The parts that read true state. */
export const oracleParts = (spec: SystemSpec): PartName[] =>
  activeParts(spec).filter((part) => ["oracle", "scripted"].includes(spec[part].type));
