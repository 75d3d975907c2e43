// Finds the answer in what a model wrote: after its reasoning, in a fence, or as a bare word.
import { parse } from "yaml";
import type { z } from "zod";

/** An answer comes last, so only the end of a text is searched, and only for so many values. */
const SEARCHED_CHARACTERS = 20_000;
const MOST_VALUES_TRIED = 100;
const MAX_NESTING = 8;

const REFUSAL =
  /\b(i|we)(['’]m| am| are)? (sorry|unable|not able|can['’]?t|cannot|can not|won['’]t|will not|do not have|don['’]t have)\b|\bas an ai\b/i;

export interface Reply {
  text: string;
  /** Why the server says that it ended, if that was not the model's own choice. */
  cut?: "refused" | "length";
  inputTokens: number;
  outputTokens: number;
}

export type Reading<T> = { status: "answered"; value: T } | { status: "refused" | "unusable" };

/** The bracketed stretches of a text, the last to close first, so that a whole comes before its parts. */
function bracketed(text: string): string[] {
  const open: number[] = [];
  const spans: [number, number][] = [];
  for (const { 0: sign, index } of text.matchAll(/[[\]{}]/g)) {
    if (sign === "[" || sign === "{") open.push(index);
    else if (open.length > 0) spans.push([open.pop() ?? 0, index + 1]);
    if (open.length > MAX_NESTING) open.shift();
  }
  return spans
    .slice(-MOST_VALUES_TRIED)
    .reverse()
    .map(([start, end]) => text.slice(start, end));
}

/** YAML reads JSON, and also the single quotes and trailing commas that models slip into it. */
function parsed(json: string): unknown {
  try {
    return parse(json, { logLevel: "error", maxAliasCount: 0 });
  } catch {
    return undefined;
  }
}

/** `schema` reads JSON, and `plain` the text of a model that gave none. */
export function readReply<T>(
  { text, cut }: Reply,
  schema: z.ZodType<T>,
  plain?: (text: string) => T | undefined,
): Reading<T> {
  if (cut) return { status: cut === "refused" ? "refused" : "unusable" };
  const final = (text.split("</think>").at(-1) ?? "").split("<think>")[0].slice(-SEARCHED_CHARACTERS);
  for (const json of bracketed(final)) {
    const result = schema.safeParse(parsed(json));
    if (result.success) return { status: "answered", value: result.data };
  }
  if (REFUSAL.test(final)) return { status: "refused" };
  const value = plain?.(final.replace(/[*`]/g, "").trim());
  return value === undefined ? { status: "unusable" } : { status: "answered", value };
}

/** A word or number that is the last line, or that opens the text as "Yes, it is" does. */
export function bareAnswer(text: string, pattern: string): string | undefined {
  const label = "(?:(?:final )?(?:answer|count|decision): *)?";
  const lastLine = text.slice(text.lastIndexOf("\n") + 1);
  const match =
    new RegExp(`^${label}(${pattern})[.!]?$`, "i").exec(lastLine) ??
    new RegExp(`^${label}(?!\\d)(${pattern})[,.!]\\s`, "i").exec(text);
  return match?.[1].toLowerCase();
}
