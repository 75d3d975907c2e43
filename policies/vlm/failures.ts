// What a model server's error says: whether to try again, and when.
import { z } from "zod";
import { InfrastructureError } from "../../sim/errors.ts";

/** A call that failed. `status` is missing if no HTTP answer came. */
export class CallError extends InfrastructureError {
  status?: number;
  /** In seconds. */
  retryAfter?: number;
  /** The server answered, but with something other than a chat completion. */
  malformed = false;
  /** A day's quota or the account's credit is used up, so waiting does not help. */
  exhausted = false;
  /** The server's words, without our own around them. */
  said = "";

  get busy(): boolean {
    return this.status !== undefined && (this.status >= 500 || [408, 409, 429].includes(this.status));
  }

  /** Groq, llama.cpp and Ollama answer with an error where the model wrote a tool call that they cannot read. */
  get unreadableCall(): boolean {
    return /failed to call a function|tool call validation failed|(failed to parse|error parsing) tool call/i.test(
      this.said,
    );
  }

  /** As OpenAI, vLLM, SGLang, llama.cpp, Gemini and Anthropic say it. A 5xx may come of other requests in flight. */
  get outgrewContext(): boolean {
    return (
      this.status !== undefined &&
      !this.busy &&
      /context[ _](length|size|window)|maximum model length|input token count.*exceeds|prompt is too long/i.test(
        this.said,
      )
    );
  }

  /** A retry may succeed. */
  get transient(): boolean {
    return (this.busy && !this.exhausted) || this.status === undefined;
  }

  /** Gemini turns down a key with a 400. */
  get wrongKey(): boolean {
    return this.status === 401 || (this.status === 400 && /API key|Authorization header/i.test(this.said));
  }
}

/** An error's body in OpenAI's form. Gemini puts it in an array, and some servers leave out the outer `error`. */
export function errorBody(body: object | undefined): { error: unknown } {
  const first = Array.isArray(body) ? body[0] : body;
  return { error: first?.error ?? first };
}

/** Google's `RetryInfo` and `QuotaFailure`. */
const detailsSchema = z
  .object({
    details: z.array(
      z.object({
        retryDelay: z.string().optional(),
        violations: z.array(z.object({ quotaId: z.string().optional() })).optional(),
      }),
    ),
  })
  .catch({ details: [] });

/** `Retry-After` is a number of seconds, or a date. */
function secondsOf(header: string | null | undefined): number | undefined {
  const seconds = Number.isNaN(Number(header))
    ? (Date.parse(header ?? "") - Date.now()) / 1000
    : Number(header);
  return header && seconds >= 0 ? seconds : undefined;
}

/** As the OpenAI client throws it. `error` is what the body holds under that name. */
interface Failure {
  status?: number;
  headers?: Headers;
  error?: unknown;
  code?: string | null;
}

export function readFailure({ status, headers, error, code }: Failure): Partial<CallError> {
  const { details } = detailsSchema.parse(error);
  const delay = details.find(({ retryDelay }) => retryDelay)?.retryDelay?.replace(/s$/, "");
  const quotas = details.flatMap(({ violations = [] }) => violations.map(({ quotaId = "" }) => quotaId));
  return {
    status,
    retryAfter: secondsOf(headers?.get("retry-after") ?? delay),
    exhausted: code === "insufficient_quota" || quotas.some((quota) => quota.includes("PerDay")),
  };
}
