// A file of answers, a JSON line for each row. Those that scoring keeps have the form of a user's predictions.
import { readFileSync, statSync } from "node:fs";
import { z } from "zod";
import type { Usage } from "../../../results/record.ts";
import { plainMessage, strictObject } from "../../../scenes/task/yaml-file.ts";
import { InputError, messageOf } from "../../../sim/errors.ts";
import type { Labels } from "../datasets/reader.ts";
import type { Scorer } from "./kinds.ts";

/** `answer` is missing if none was given. */
export type Answered = Usage & { answer?: unknown };

const FORM = 'Each line is one object, as in {"id": "...", "answer": ...}';
const count = z.int().min(0).default(0);
const lineSchema = strictObject({
  id: z.union([z.string(), z.int().transform(String)]),
  answer: z
    .unknown()
    .refine((value) => value !== undefined, "it is missing. null says that there is no answer"),
  queries: count,
  refused: count,
  unusable: count,
  inputTokens: count,
  outputTokens: count,
  /** The prompts and the model's own words, which scoring keeps for people to read. */
  said: z.unknown().optional(),
});

const withId = z.object({ id: lineSchema.shape.id });

/** By id. `foreign` are the ids that the dataset does not have. */
export function readAnswers(
  path: string,
  kind: Scorer,
  rows: readonly Labels[],
): { answers: Map<string, Answered>; foreign: string[] } {
  const byId = new Map(rows.map((row) => [row.id, row]));
  const answers = new Map<string, Answered>();
  const foreign: string[] = [];
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new InputError(`${path}: no such file. Give one of JSON lines, such as a scoring's answers.jsonl`);
  for (const [i, text] of new TextDecoder()
    .decode(readFileSync(path))
    .split(/\r\n?|\n/)
    .entries()) {
    if (!text.trim()) continue;
    const fail = (what: string): never => {
      throw new InputError(`${path}:${i + 1}: ${what}`);
    };
    const checked = <T>(schema: z.ZodType<T>, value: unknown, ...key: string[]): T => {
      const { data, error } = schema.safeParse(value, { error: plainMessage });
      if (!error) return data;
      // An unknown key may explain a missing one.
      const issue = error.issues.find(({ code }) => code === "unrecognized_keys") ?? error.issues[0];
      return fail([...key, ...issue.path, issue.message].join(": "));
    };
    let json: unknown;
    try {
      json = JSON.parse(text);
    } catch (thrown) {
      fail(
        text.includes("\0")
          ? "this looks like UTF-16. Save it as UTF-8"
          : `not JSON (${messageOf(thrown)}). ${FORM}`,
      );
    }
    if (!withId.safeParse(json).success) fail(`no single id. ${FORM}`);
    const { id, answer: given, said, ...usage } = checked(lineSchema, json);
    const row = byId.get(id);
    if (!row) {
      foreign.push(id);
      continue;
    }
    const answer = given === null ? undefined : checked(kind.schema, given, "answer");
    const misfit = answer !== undefined && kind.whyInvalid?.(row, answer);
    if (misfit) fail(`answer: ${misfit}`);
    if (answers.has(id) && JSON.stringify(answers.get(id)?.answer) !== JSON.stringify(answer))
      fail(`"${id}" has another answer on an earlier line`);
    answers.set(id, { ...usage, answer });
  }
  return { answers, foreign };
}
