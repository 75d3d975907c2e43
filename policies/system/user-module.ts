// A user's JavaScript module as one of the four parts. What it returns is checked, and what it throws costs one episode.

import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { z } from "zod";
import { VERB_NAMES } from "../../scenes/goals/verbs/index.ts";
import type { Random } from "../../scenes/random.ts";
import { RELATIONS } from "../../scenes/scene.ts";
import { plainMessage } from "../../scenes/task/yaml-file.ts";
import { AgentFault, InfrastructureError, InputError, messageOf, suggest } from "../../sim/errors.ts";
import { packageFile } from "../../sim/package-file.ts";
import { ACTION_SPACES, type Action, type ActionSpace } from "../../sim/robot/action-spaces.ts";
import { infrastructureFailure } from "../infrastructure.ts";
import type { Grounding, Planner, Policy, Situation, Switching, Verifier } from "../parts.ts";
import { fromText } from "../subgoal-text.ts";
import type { Role } from "./spec.ts";

/** What a module's default export is called with, once for each episode. */
export interface EpisodeContext {
  /** Use it in place of `Math.random`, and the run repeats. */
  random: Random;
  controlHz: number;
}

export interface UserModule {
  default(context: EpisodeContext): unknown;
  actionSpace: ActionSpace;
}

const METHODS = {
  planner: "plan",
  grounding: "ground",
  switching: "decide",
  policy: "act",
  verifier: "count",
} as const;

const number = z.number();
const marksSchema = z.object({
  point: z.tuple([number, number]),
  box: z.tuple([number, number, number, number]),
});
const subgoalSchema = z.object({
  verb: z.enum(VERB_NAMES),
  object: z.string(),
  relation: z.enum(RELATIONS).optional(),
  destination: z.string().optional(),
  part: z.string().optional(),
  sentence: z.string(),
  least: z.int().min(1).optional(),
  anyOne: z.boolean().optional(),
  marks: marksSchema.optional(),
});
const planSchema = z.array(subgoalSchema.transform(fromText)).min(1);
const countSchema = z.preprocess(
  (value) => (typeof value === "boolean" ? Number(value) : (value ?? undefined)),
  z.int().min(0).optional(),
);
const switchSchema = z.object({ index: z.int(), redraw: z.boolean().optional() });

/** The first place of a stack that is in the user's own code, as " (policy.mjs:12)". */
function placeIn(stack: string | undefined): string {
  const own = pathToFileURL(packageFile("dist")).href;
  const [, file, line] =
    [...(stack ?? "").matchAll(/([^\s(]+\.[cm]?js):(\d+)/g)].find(
      ([place]) => !place.startsWith(own) && !place.includes("node_modules"),
    ) ?? [];
  return file ? ` (${basename(file)}:${line})` : "";
}

export const describeThrown = (thrown: unknown): string =>
  messageOf(thrown) + placeIn(thrown instanceof Error ? thrown.stack : undefined);

const wrongForm = (part: Role | "agent", path: string): InputError =>
  new InputError(
    part === "agent"
      ? `${path}: the default export should be a function that drives the arm, such as: export default async function (arm) { await arm.close(); }`
      : `${path}: the default export should be a function that returns the ${part} for one episode, such as: export default () => ({ ${METHODS[part]}(input) { ... } })`,
  );

export async function loadModule(part: Role | "agent", path: string): Promise<UserModule> {
  const module = await import(pathToFileURL(path).href).catch((thrown) => {
    // A module's syntax error has no place in it, but Node's own check of the file prints one.
    const place =
      thrown instanceof SyntaxError
        ? placeIn(spawnSync(process.execPath, ["--check", path], { encoding: "utf8" }).stderr)
        : placeIn(thrown?.stack);
    throw new InputError(`${path}: cannot be loaded: ${messageOf(thrown).split("\n")[0]}${place}`);
  });
  // Node finds only some of a CommonJS module's exports by name. All are properties of its default export.
  const { actionSpace = "ee_delta", marks } = { ...module.default, ...module };
  if (typeof module.default !== "function" || /^class\b/.test(String(module.default)))
    throw wrongForm(part, path);
  if (!ACTION_SPACES.includes(actionSpace))
    throw new InputError(
      `${path}: unknown actionSpace "${actionSpace}". ${suggest(String(actionSpace), ACTION_SPACES)}`,
    );
  if (![undefined, true, false].includes(marks))
    throw new InputError(`${path}: the export marks should be true or false, but is ${inspect(marks)}`);
  return { default: module.default, actionSpace };
}

/** Calls a module's factory once, so that one of the wrong form is refused and not scored. A throw is left to the episodes. */
export async function checkModule(part: Role, path: string, context: EpisodeContext): Promise<void> {
  const module = await loadModule(part, path);
  const fits = await (async () =>
    typeof Object(await module.default(context))[METHODS[part]] === "function")().catch(() => true);
  if (!fits) throw wrongForm(part, path);
}

type Method = (input: unknown) => Promise<unknown>;

/** The part's one method. The part itself is made on the first call, so that a throw there is caught too. */
function guarded(part: Role, module: UserModule, context: EpisodeContext): Method {
  const method = METHODS[part];
  let instance: Record<string, unknown> | undefined;
  return async (input) => {
    try {
      instance ??= Object(await module.default(context));
      const run = instance?.[method];
      if (typeof run !== "function")
        throw new AgentFault(`the ${part}'s default export returned nothing with a method "${method}"`);
      return await run.call(instance, input);
    } catch (thrown) {
      if (thrown instanceof InfrastructureError || thrown instanceof AgentFault) throw thrown;
      const failure = infrastructureFailure(thrown);
      if (failure !== undefined)
        throw new InfrastructureError(`the ${part}'s infrastructure failed: ${failure}`);
      throw new AgentFault(`the ${part} threw: ${describeThrown(thrown)}`);
    }
  };
}

function checked<T>(part: Role, schema: z.ZodType<T>, answer: unknown): T {
  const result = schema.safeParse(answer, { error: plainMessage });
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new AgentFault(`the ${part}'s ${["answer", ...path].join(".")}: ${message}`);
}

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/** One action or a list of them, as arrays or typed arrays. The agent checks the numbers. */
function toChunk(answer: unknown): Action[] {
  if (!isList(answer))
    throw new AgentFault(
      `the policy should return an action or a list of actions, but returned ${answer === null ? "null" : typeof answer}`,
    );
  const items = Array.from(answer);
  return (items.every(isList) ? items.map((item) => Array.from(item)) : [items]) as Action[];
}

const copied = (situation: Situation): Situation => ({
  ...situation,
  plan: structuredClone(situation.plan),
  marks: structuredClone(situation.marks),
});

export function userPolicy(module: UserModule, context: EpisodeContext): Policy {
  const act = guarded("policy", module, context);
  return {
    actionSpace: module.actionSpace,
    act: async (observation) =>
      toChunk(await act({ ...observation, directive: structuredClone(observation.directive) })),
  };
}

export function userPlanner(module: UserModule, context: EpisodeContext): Planner {
  const plan = guarded("planner", module, context);
  return {
    plan: async (observation, rejected = []) =>
      checked("planner", planSchema, await plan({ ...observation, rejected: structuredClone(rejected) })),
  };
}

export function userGrounding(module: UserModule, context: EpisodeContext): Grounding {
  const ground = guarded("grounding", module, context);
  return { ground: async (situation) => checked("grounding", marksSchema, await ground(copied(situation))) };
}

export function userSwitching(module: UserModule, context: EpisodeContext): Switching {
  const decide = guarded("switching", module, context);
  return { decide: async (situation) => checked("switching", switchSchema, await decide(copied(situation))) };
}

export function userVerifier(module: UserModule, context: EpisodeContext): Verifier {
  const count = guarded("verifier", module, context);
  return {
    async count({ observation: { step, instruction, image }, ...question }) {
      const answer = await count({ observation: { step, instruction, image }, ...structuredClone(question) });
      return checked("verifier", countSchema, answer);
    },
  };
}
