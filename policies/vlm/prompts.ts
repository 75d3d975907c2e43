import { z } from "zod";
import { strictObject, YamlFile } from "../../scenes/task/yaml-file.ts";
import { suggest } from "../../sim/errors.ts";
import { packageFile } from "../../sim/package-file.ts";

const PLANNING = ["instruction", "forms", "step", "box", "units"];
const LOCATING = ["instruction", "subgoal", "object", "destination", "box", "units"];

/** The kinds of question, and what each one's prompt can name beside the two cameras. */
const FIELDS = {
  decomposition: PLANNING,
  "next-subgoal": PLANNING,
  verification: ["instruction", "subgoal", "object", "destination"],
  proceed: ["instruction", "subgoal", "object", "destination", "start"],
  object: LOCATING,
  destination: LOCATING,
  "whole-destination": LOCATING,
  causal: ["pictures", "question", "options"],
};

/** An agent's opening words, and what it is shown at the start and after each move. */
const AGENT_FIELDS = {
  agent: ["instruction", "calls"],
  "agent-view": ["main", "wrist", "instruction", "robot"],
};

export type AgentPrompts = Record<keyof typeof AGENT_FIELDS, string>;
export type QuestionKind = keyof typeof FIELDS;
export type Prompts = Record<QuestionKind, string>;

/** Text at the even places, and the names of fields between them. */
export const splitPrompt = (prompt: string): string[] => prompt.trim().split(/\{\{ *([\w-]+) *\}\}/);

const promptSchema = (fields: string[]): z.ZodType<string | undefined> =>
  z
    .string()
    .trim()
    .min(1)
    .superRefine((prompt, context) => {
      const unknown = splitPrompt(prompt).find((name, i) => i % 2 === 1 && !fields.includes(name));
      const single = fields.find((name) => new RegExp(`(?<!\\{)\\{${name}\\}`).test(prompt));
      if (single)
        context.addIssue(`{${single}} would be sent as it is. A field has two braces: {{${single}}}`);
      if (unknown) context.addIssue(`unknown field {{${unknown}}}. ${suggest(unknown, fields)}`);
    })
    .optional();

const schema = strictObject(
  Object.fromEntries([
    ...Object.entries(FIELDS).map(([kind, fields]) => [kind, promptSchema(["main", "wrist", ...fields])]),
    ...Object.entries(AGENT_FIELDS).map(([kind, fields]) => [kind, promptSchema(fields)]),
  ]),
);

/** The built-in prompts, but for those that a user's file replaces. */
function readAll(path?: string): Prompts & AgentPrompts {
  const files = [packageFile("policies/vlm/prompts.yaml"), ...(path ? [path] : [])].map(
    (each) => new YamlFile(each),
  );
  return Object.assign({}, ...files.map((file) => file.parse(schema, file.data)));
}

/** Without an agent's, since the hash of these identifies a system that has no agent. */
export function readPrompts(path?: string): Prompts {
  const { agent, "agent-view": view, ...prompts } = readAll(path);
  return prompts;
}

export function readAgentPrompts(path?: string): AgentPrompts {
  const { agent, "agent-view": view } = readAll(path);
  return { agent, "agent-view": view };
}
