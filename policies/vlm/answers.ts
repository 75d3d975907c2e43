// Finds the answer in what a model wrote: after its reasoning, in a fence, or as a bare word.
import { parse } from "yaml";
import type { z } from "zod";

/** An answer comes last, so only the end of a text is searched, and only for so many values. */
const SEARCHED_CHARACTERS = 20_000;
const MOST_VALUES_TRIED = 100;
const MAX_NESTING = 8;

const CANNOT = "(can['’]?t|cannot|can not|unable to|not able to|won['’]t|will not|do not have|don['’]t have)";
/** A refusal even if JSON comes with it, which would only echo the prompt. */
const REFUSAL = new RegExp(`\\b${CANNOT} (view|help|assist|process|comply)\\b`, "i");
/** This is a refusal only if no clear answer comes with it. */
const DOUBT = new RegExp(
  `\\b((i|we)(['’]m| am| are)? (sorry|${CANNOT})|as an ai|not enough information|(hard|impossible) to (tell|say))\\b`,
  "i",
);

export interface ToolCall {
  /** Empty if the server gave none. */
  id: string;
  name: string;
  /** As the model wrote them, which need not be JSON. */
  arguments: string;
  /** Gemini's signature of its reasoning, which it wants back with the call. */
  extra?: unknown;
}

export interface Reply {
  text: string;
  calls?: ToolCall[];
  /** Why the server says that it ended, if that was not the model's own choice. */
  cut?: "refused" | "length";
  inputTokens: number;
  outputTokens: number;
  /** There is no answer, as the conversation has become too long for the model. */
  outgrewContext?: true;
}

export type Reading<T> = { status: "answered"; value: T } | { status: "refused" | "unusable" };

/** The bracketed substrings of a text, the last to close first, so that an outer value comes before those inside it. */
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

export const withoutThinking = (text: string): string =>
  (text.split("</think>").at(-1) ?? "").split("<think>")[0];

/** `schema` reads JSON, and `plain` the text of a model that gave none. */
export function readReply<T>(
  { text, cut }: Reply,
  schema: z.ZodType<T>,
  plain?: (text: string) => T | undefined,
): Reading<T> {
  if (cut) return { status: cut === "refused" ? "refused" : "unusable" };
  const final = withoutThinking(text).slice(-SEARCHED_CHARACTERS);
  if (REFUSAL.test(final)) return { status: "refused" };
  for (const json of bracketed(final)) {
    const result = schema.safeParse(parsed(json));
    if (result.success) return { status: "answered", value: result.data };
  }
  const value = plain?.(final.replace(/[*`]/g, "").trim());
  if (value !== undefined) return { status: "answered", value };
  return { status: DOUBT.test(final) ? "refused" : "unusable" };
}

/** A word or number that is the last line, or that opens a text with no second thoughts, as in "Yes, it is". */
export function bareAnswer(text: string, pattern: string): string | undefined {
  const label = "(?:(?:final )?(?:answer|count|decision): *)?";
  const lastLine = text.slice(text.lastIndexOf("\n") + 1);
  const match =
    new RegExp(`^${label}(${pattern})[.!]?$`, "i").exec(lastLine) ??
    (DOUBT.test(text) || /\b(but|however)\b/i.test(text)
      ? null
      : new RegExp(`^${label}(?!\\d)(${pattern})[,.!]\\s`, "i").exec(text));
  return match?.[1].toLowerCase();
}

/** Molmo's `<point x="61.5" y="40.6">`, or the first place of its `<points x1="61.5" y1="40.6" ...>`. */
export const taggedPoint = (text: string): number[] | undefined =>
  [...text.matchAll(/<points?\s+x1?=["']\s*([\d.]+)["']\s+y1?=["']\s*([\d.]+)["']/g)]
    .at(-1)
    ?.slice(1)
    .map(Number);
