// Talks to an OpenAI-compatible server. A run has one client, so that its cap on calls holds for all workers.
import OpenAI, { APIConnectionError, APIError } from "openai";
import pLimit, { type LimitFunction } from "p-limit";
import { Agent, fetch as undiciFetch } from "undici";
import { z } from "zod";
import { InfrastructureError, InputError, messageOf, suggest } from "../../sim/errors.ts";
import { toPng } from "../../sim/png.ts";
import { type Patience, pause, serverSaid, withoutKey } from "../endpoint.ts";
import type { Reply } from "./answers.ts";
import { ReplyCache } from "./cache.ts";
import type { Message } from "./questions.ts";

export interface ClientSettings extends Patience {
  model: string;
  baseUrl: string;
  /** Further fields of each request. */
  fields: Record<string, unknown>;
  maxCalls: number;
  cache?: string;
}

/** A key shorter than this is a local server's placeholder, and may well be an ordinary word of an answer. */
const SHORTEST_SECRET = 8;
const TRIAL: Message = [
  { width: 64, height: 64, data: new Uint8Array(3 * 64 * 64).fill(255) },
  "In one word, what colour is this?",
];

const tokens = z.int().catch(0);
const completionSchema = z.object({
  choices: z
    .array(
      z.object({
        finish_reason: z.string().nullish(),
        message: z.object({
          content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).nullish(),
          refusal: z.string().nullish(),
        }),
      }),
    )
    .min(1),
  usage: z.object({ prompt_tokens: tokens, completion_tokens: tokens }).nullish(),
});

/** A call that failed. `status` is missing if no HTTP answer came. */
class CallError extends InfrastructureError {
  status?: number;
  retryAfter?: number;
  /** The server answered, but with something other than a chat completion. */
  malformed = false;

  get busy(): boolean {
    return this.status !== undefined && (this.status >= 500 || [408, 409, 429].includes(this.status));
  }
}

/** `Retry-After` is a number of seconds, or a date. */
function retryAfter(header: string | null | undefined): number | undefined {
  const seconds = Number.isNaN(Number(header))
    ? (Date.parse(header ?? "") - Date.now()) / 1000
    : Number(header);
  return header && seconds >= 0 ? seconds : undefined;
}

const rootCause = (thrown: unknown): unknown =>
  thrown instanceof Error && thrown.cause ? rootCause(thrown.cause) : thrown;

export class ChatClient {
  /** Questions that went to the server, and that the cache answered. */
  readonly counts = { sent: 0, cached: 0 };
  /** Set once the server has turned down the key or the model. No later call can do better. */
  refusal: InputError | undefined;
  readonly #settings: ClientSettings;
  readonly #key = process.env.OPENAI_API_KEY?.trim() || undefined;
  readonly #api: OpenAI;
  readonly #limit: LimitFunction;
  readonly #cache: ReplyCache | undefined;
  readonly #closing = new AbortController();
  readonly #inFlight = new Map<string, Promise<Reply>>();
  /** After one answer, a 403 or a 404 is a failing proxy or tunnel, and no mistake in the flags. */
  #hasAnswered = false;

  private constructor(settings: ClientSettings) {
    const { model, baseUrl, fields, cache, timeout } = settings;
    this.#settings = settings;
    // The client's own retries grant any `Retry-After`, however long, and its timeout ends with the headers.
    this.#api = new OpenAI({
      baseURL: baseUrl,
      apiKey: this.#key ?? "none",
      maxRetries: 0,
      timeout: Math.ceil(2000 * timeout),
      // Node's own fetch gives up after 300 s, whatever --timeout is.
      fetch: undiciFetch as unknown as typeof fetch,
      fetchOptions: { dispatcher: new Agent({ headersTimeout: 0, bodyTimeout: 0 }) },
      logLevel: "off",
    });
    this.#limit = pLimit(settings.maxCalls);
    this.#cache = cache === undefined ? undefined : new ReplyCache(cache, [baseUrl, model, fields]);
  }

  /** Throws `InputError` if the server cannot be reached, or turns down the key, the model or a picture. One that is there, but busy or slow, passes. */
  static async open(settings: ClientSettings): Promise<ChatClient> {
    const client = new ChatClient(settings);
    const served = await client.#servedModels();
    const { model, baseUrl } = settings;
    const hint = served.length > 0 && !served.includes(model) ? ` ${suggest(model, served)}` : "";
    // A server with one model, such as llama.cpp, answers to any name.
    if (served.length === 1 && !served[0].toLowerCase().includes(model.toLowerCase()))
      throw new InputError(`${baseUrl} does not serve the model "${model}".${hint}`);
    await client.#answer(TRIAL, 0).catch((thrown) => {
      if (!(thrown instanceof CallError)) throw thrown;
      if (thrown.malformed || (thrown.status !== undefined && !thrown.busy))
        throw new InputError(`${client.refusal?.message ?? thrown.message}${hint}`);
    });
    Object.assign(client.counts, { sent: 0, cached: 0 });
    return client;
  }

  /** None, for a server that keeps no list. */
  async #servedModels(): Promise<string[]> {
    try {
      const { data } = await this.#call(this.#settings.greetingTimeout, (signal) =>
        this.#api.models.list({ signal }),
      );
      return z
        .array(z.string())
        .catch([])
        .parse(data.map(({ id }) => id));
    } catch (thrown) {
      if (thrown instanceof CallError && thrown.status === undefined) throw new InputError(thrown.message);
      return [];
    }
  }

  async #call<T>(timeout: number, request: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { baseUrl } = this.#settings;
    const signal = AbortSignal.timeout(Math.ceil(1000 * timeout));
    try {
      return await request(AbortSignal.any([signal, this.#closing.signal]));
    } catch (thrown) {
      const answered =
        thrown instanceof APIError && !(thrown instanceof APIConnectionError) && !signal.aborted;
      const cause = rootCause(thrown);
      const what = signal.aborted
        ? `no answer within ${timeout} s (--timeout)`
        : messageOf(answered ? thrown : cause instanceof AggregateError ? cause.errors[0] : cause);
      throw Object.assign(
        new CallError(`the model server ${baseUrl}: ${serverSaid(what, this.#key)}`),
        answered && { status: thrown.status, retryAfter: retryAfter(thrown.headers?.get("retry-after")) },
      );
    }
  }

  async #complete(content: OpenAI.ChatCompletionContentPart[]): Promise<Reply> {
    const { model, fields, timeout, baseUrl } = this.#settings;
    const body = { ...fields, model, messages: [{ role: "user" as const, content }] };
    const answer = await this.#call(timeout, (signal) => this.#api.chat.completions.create(body, { signal }));
    const { data } = completionSchema.safeParse(answer);
    if (!data) {
      const said = serverSaid(`not a chat completion: ${JSON.stringify(answer)}`, this.#key);
      throw Object.assign(new CallError(`the model server ${baseUrl}: ${said}`), { malformed: true });
    }
    const { choices, usage } = data;
    const [{ message, finish_reason: reason }] = choices;
    if (reason === "abort" || reason === "error")
      throw new CallError(`the model server ${baseUrl}: it gave up the answer (finish_reason "${reason}")`);
    this.#hasAnswered = true;
    const said = Array.isArray(message.content)
      ? message.content.map(({ text }) => text ?? "").join("")
      : message.content;
    const secret = this.#key && this.#key.length >= SHORTEST_SECRET ? this.#key : undefined;
    return {
      text: withoutKey(said || message.refusal || "", secret),
      cut:
        message.refusal || reason === "content_filter"
          ? "refused"
          : reason === "length"
            ? "length"
            : undefined,
      inputTokens: usage?.prompt_tokens ?? 0,
      outputTokens: usage?.completion_tokens ?? 0,
    };
  }

  /** A call keeps its place under the cap while it waits to retry, so a server that asks for a pause gets one. */
  async #send(message: Message, retries: number): Promise<Reply> {
    const content = await Promise.all(
      message.map(
        async (part): Promise<OpenAI.ChatCompletionContentPart> =>
          typeof part === "string"
            ? { type: "text", text: part }
            : {
                type: "image_url",
                image_url: { url: `data:image/png;base64,${(await toPng(part)).toString("base64")}` },
              },
      ),
    );
    for (let attempt = 0; ; attempt++) {
      try {
        return await this.#complete(content);
      } catch (thrown) {
        if (!(thrown instanceof CallError)) throw thrown;
        const { status, busy } = thrown;
        const message = thrown.message.replace(/\.$/, "");
        if (status === 401 || (status === 403 && !this.#hasAnswered))
          this.refusal = new InputError(
            `${message}. ${this.#key ? "Check" : "Set"} the variable OPENAI_API_KEY.`,
          );
        if (status === 404 && !this.#hasAnswered)
          this.refusal = new InputError(
            `${message}. Check --model, and --base-url, which often ends in /v1.`,
          );
        if (attempt === retries || this.#closing.signal.aborted || !(busy || status === undefined))
          throw thrown;
        await pause(attempt, thrown.retryAfter);
      }
    }
  }

  async #answer(message: Message, retries: number): Promise<Reply> {
    const send = (): Promise<Reply> => {
      this.counts.sent++;
      return this.#limit(() => this.#send(message, retries));
    };
    const cache = this.#cache;
    if (!cache) return send();
    const path = cache.pathOf(message);
    const fetch = async (): Promise<Reply> => {
      const kept = await cache.read(path);
      if (kept) this.counts.cached++;
      const reply = kept ?? (await send());
      if (!kept) await cache.write(path, reply);
      return reply;
    };
    // Two episodes that ask the same at once must get the same answer, or a run from the cache would differ.
    const shared = this.#inFlight.get(path);
    if (shared) this.counts.cached++;
    const reply = shared ?? fetch().finally(() => this.#inFlight.delete(path));
    this.#inFlight.set(path, reply);
    return reply;
  }

  ask(message: Message): Promise<Reply> {
    return this.#answer(message, this.#settings.retries);
  }

  /** Drops the calls that are still waiting, so that they do not keep the process alive. */
  close(): void {
    this.#closing.abort();
  }
}
