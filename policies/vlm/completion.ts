// Reads a chat completion, as OpenAI, Gemini and local servers write one.
import { z } from "zod";
import type { Reply, ToolCall } from "./answers.ts";

const tokens = z.int().catch(0);
/** Some local servers give no id, or the arguments as an object. */
const callSchema = z
  .object({
    id: z.string().catch(""),
    function: z.object({ name: z.string().catch(""), arguments: z.unknown().optional() }).catch({ name: "" }),
    extra_content: z.unknown().optional(),
  })
  .transform(
    ({ id, function: { name, arguments: args }, extra_content: extra }): ToolCall => ({
      id,
      name,
      arguments: typeof args === "string" ? args : JSON.stringify(args ?? {}),
      ...(extra != null && { extra }),
    }),
  );
const choiceSchema = z
  .object({
    finish_reason: z.string().nullish(),
    /** Gemini leaves it out of an answer that it blocks, or whose tool call it cannot read. */
    message: z
      .object({
        content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).nullish(),
        refusal: z.string().nullish(),
        tool_calls: z.array(callSchema).nullish(),
      })
      .nullish(),
  })
  .refine(
    ({ message, finish_reason: reason }) =>
      message || /^(content_filter|length)|malformed_function_call/i.test(reason ?? ""),
  );
const completionSchema = z.object({
  choices: z.array(choiceSchema).min(1),
  usage: z.object({ prompt_tokens: tokens, completion_tokens: tokens, total_tokens: tokens }).nullish(),
});

/** Nothing, if `body` is no chat completion. `reason` is the server's word for why the answer ended. */
export function readCompletion(body: unknown): { reply: Reply; reason: string } | undefined {
  const { data } = completionSchema.safeParse(body);
  if (!data) return undefined;
  const [{ message, finish_reason }] = data.choices;
  const reason = finish_reason ?? "";
  const { content, refusal, tool_calls: calls } = message ?? {};
  const said = Array.isArray(content) ? content.map(({ text }) => text ?? "").join("") : content;
  const { prompt_tokens = 0, completion_tokens = 0, total_tokens = 0 } = data.usage ?? {};
  const blocked = reason.startsWith("content_filter");
  return {
    reason,
    reply: {
      text: said || refusal || (blocked ? reason : ""),
      ...(calls && calls.length > 0 && { calls }),
      cut: refusal || blocked ? "refused" : reason === "length" ? "length" : undefined,
      inputTokens: prompt_tokens,
      // A server may count reasoning in the total alone.
      outputTokens: Math.max(completion_tokens, total_tokens - prompt_tokens),
    },
  };
}
