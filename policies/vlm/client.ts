// Talks to an OpenAI-compatible server. A run has one client, so that its cap on calls holds for all workers.
import OpenAI, { APIConnectionError, APIError } from "openai";
import pLimit, { type LimitFunction } from "p-limit";
import pRetry from "p-retry";
import { Agent, fetch as undiciFetch } from "undici";
import { z } from "zod";
import { InputError, messageOf, suggest } from "../../sim/errors.ts";
import { maskKeys, pause, type RetrySettings, serverSaid } from "../endpoint.ts";
import { keysIn, urlWithoutKeys, withoutKeys } from "../secrets.ts";
import type { Reply } from "./answers.ts";
import { cachePath, readCached, writeCached } from "./cache.ts";
import { readCompletion } from "./completion.ts";
import { type ChatRequest, toBody, withBridges } from "./conversation.ts";
import { baseUrlWithKeys, fieldsWithKeys } from "./endpoint-keys.ts";
import { CallError, errorBody, readFailure } from "./failures.ts";
import type { Message } from "./questions.ts";
import { nextFields, type RequestFields } from "./request-fields.ts";

/** The protocol's own types. */
export type Tool = OpenAI.FunctionDefinition;
export type ContentPart = OpenAI.ChatCompletionContentPart;
export type WireMessage = OpenAI.ChatCompletionMessageParam;
export type Body = Pick<OpenAI.ChatCompletionCreateParams, "messages" | "tools">;

export interface ClientSettings extends RetrySettings, RequestFields {
  model: string;
  baseUrl: string;
  maxCalls: number;
  cache?: string;
  /** An agent's opening question offers a tool, so that a server which takes none is found before the run. */
  agent?: object;
}

/** A key shorter than this is a local server's placeholder, and may well be an ordinary word of an answer. */
const SHORTEST_SECRET = 8;
const TRIAL: Message = [
  { width: 64, height: 64, data: new Uint8Array(3 * 64 * 64).fill(255) },
  "In one word, what colour is this?",
];
const TRIAL_WITH_TOOL: ChatRequest = {
  turns: [{ role: "user", content: TRIAL }],
  tools: [{ name: "finish", description: "Ends your work.", parameters: { type: "object", properties: {} } }],
};

class Api extends OpenAI {
  protected override makeStatusError(
    status: number,
    body: object,
    message: string | undefined,
    headers: Headers,
  ): APIError {
    return super.makeStatusError(status, errorBody(body), message, headers);
  }
}

const rootCause = (thrown: unknown): unknown =>
  thrown instanceof Error && thrown.cause ? rootCause(thrown.cause) : thrown;

export class ChatClient {
  /** Questions that went to the server, and that the cache answered. */
  readonly counts = { sent: 0, cached: 0 };
  /** Set once the server has turned down the key or the model. No later call can do better. */
  refusal: InputError | undefined;
  readonly #settings: ClientSettings;
  #request: RequestFields;
  /** The server's address, as messages give it. */
  readonly #name: string;
  readonly #key = process.env.OPENAI_API_KEY?.trim() || undefined;
  /** That one, and those in the address and the fields. A server may repeat any of them. */
  readonly #keys: string[];
  readonly #api: OpenAI;
  readonly #limit: LimitFunction;
  readonly #closing = new AbortController();
  readonly #inFlight = new Map<string, Promise<Reply>>();
  /** After one answer, a 403 or a 404 is a failing proxy or tunnel, and no mistake in the flags. */
  #hasAnswered = false;
  /** Set once the server has refused a user's message after a tool's. */
  #needsBridges = false;

  private constructor(settings: ClientSettings) {
    const { timeout, untried } = settings;
    const [baseUrl, fields] = [baseUrlWithKeys(settings.baseUrl), fieldsWithKeys(settings.fields)];
    this.#settings = settings;
    this.#request = { fields, untried };
    this.#name = urlWithoutKeys(baseUrl);
    this.#keys = [...(this.#key ? [this.#key] : []), ...keysIn([baseUrl, fields])];
    // The client's own retries grant any `Retry-After`, however long, and its timeout ends with the headers.
    this.#api = new Api({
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
  }

  /** Throws `InputError` if the server cannot be reached, or turns down the key, the model or a picture. */
  static async open(settings: ClientSettings): Promise<ChatClient> {
    const client = new ChatClient(settings);
    const served = await client.#servedModels();
    const { model } = settings;
    const hint = served.length > 0 && !served.includes(model) ? ` ${suggest(model, served)}` : "";
    // A server with one model, such as llama.cpp, answers to any name.
    if (served.length === 1 && !served[0].toLowerCase().includes(model.toLowerCase()))
      throw new InputError(`${client.#name} does not serve the model "${model}".${hint}`);
    await client.#tryFields().catch((thrown) => {
      if (!(thrown instanceof CallError)) throw thrown;
      if (thrown.malformed || (thrown.status !== undefined && !thrown.busy))
        throw new InputError(`${client.refusal?.message ?? thrown.message}${hint}`);
      // A busy or slow server passes, unless it has yet to say which defaults it takes.
      if (settings.untried.length > 0) throw thrown;
    });
    return client;
  }

  /** As the server has accepted them, without keys. */
  get fields(): Record<string, unknown> {
    return withoutKeys(this.#request.fields);
  }

  async #tryFields(): Promise<void> {
    const trial = this.#settings.agent ? TRIAL_WITH_TOOL : TRIAL;
    try {
      await this.#send(trial, this.#request.untried.length > 0 ? this.#settings.retries : 0);
    } catch (thrown) {
      const isInvalid = thrown instanceof CallError && (thrown.status === 400 || thrown.status === 422);
      const next = isInvalid && nextFields(this.#request, thrown.said);
      if (!next) throw thrown;
      this.#request = next;
      await this.#tryFields();
    }
  }

  #failure(what: string, facts?: Partial<CallError>): CallError {
    const error = new CallError(`the model server ${this.#name}: ${serverSaid(what, ...this.#keys)}`);
    return Object.assign(error, { said: this.#withoutSecrets(what) }, facts);
  }

  /** For text that is read for its meaning, which must stay whole where it holds a placeholder such as "x". */
  #withoutSecrets(text: string): string {
    return maskKeys(text, ...this.#keys.filter(({ length }) => length >= SHORTEST_SECRET));
  }

  /** None, for a server that keeps no list. */
  async #servedModels(): Promise<string[]> {
    try {
      const { data } = await this.#call(this.#settings.greetingTimeout, (signal) =>
        this.#api.models.list({ signal }),
      );
      const ids = data.map(({ id }) => id);
      return z.array(z.string()).catch([]).parse(ids);
    } catch (thrown) {
      if (thrown instanceof CallError && thrown.status === undefined) throw new InputError(thrown.message);
      return [];
    }
  }

  async #call<T>(timeout: number, request: (signal: AbortSignal) => Promise<T>): Promise<T> {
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
      throw this.#failure(what, answered ? readFailure(thrown) : {});
    }
  }

  async #complete(asked: Body): Promise<Reply> {
    const { model, timeout } = this.#settings;
    const body = { ...this.#request.fields, model, ...asked };
    const answer = await this.#call(timeout, (signal) => this.#api.chat.completions.create(body, { signal }));
    const { reply, reason } = readCompletion(answer) ?? {};
    if (!reply) throw this.#failure(`not a chat completion: ${JSON.stringify(answer)}`, { malformed: true });
    if (reason === "abort" || reason === "error")
      throw this.#failure(`it gave up the answer (finish_reason "${reason}")`);
    this.#hasAnswered = true;
    const calls = reply.calls?.map((call) => ({
      ...call,
      name: this.#withoutSecrets(call.name),
      arguments: this.#withoutSecrets(call.arguments),
    }));
    return { ...reply, text: this.#withoutSecrets(reply.text), ...(calls && { calls }) };
  }

  async #completeWithTools(body: Body): Promise<Reply> {
    const bridged = this.#needsBridges;
    try {
      return await this.#complete(bridged ? withBridges(body) : body);
    } catch (thrown) {
      if (!(thrown instanceof CallError)) throw thrown;
      // That is the model's mistake. As an error it would take the episode out of the model's rate.
      if (thrown.unreadableCall) return { text: thrown.said, inputTokens: 0, outputTokens: 0 };
      // So would this, and only for the long episodes, which are mostly failures. A first request that is too long is an error.
      if (thrown.outgrewContext && body.messages.length > 1)
        return { text: "", inputTokens: 0, outputTokens: 0, outgrewContext: true };
      if (bridged || !/role 'user' after role 'tool'/.test(thrown.said)) throw thrown;
      this.#needsBridges = true;
      return this.#completeWithTools(body);
    }
  }

  /** A call keeps its place under the cap while it waits to retry, so a server that asks for a pause gets one. */
  async #send(request: ChatRequest, retries: number): Promise<Reply> {
    const body = await toBody(request);
    const { signal } = this.#closing;
    return pRetry(() => (body.tools ? this.#completeWithTools(body) : this.#complete(body)), {
      retries,
      minTimeout: 0,
      onFailedAttempt: ({ error }) => this.#noteRefusal(error),
      async shouldRetry({ error, retriesConsumed }) {
        if (!(error instanceof CallError && error.transient) || signal.aborted) return false;
        await pause(retriesConsumed, error.retryAfter, signal);
        return true;
      },
    });
  }

  #noteRefusal(error: Error): void {
    if (!(error instanceof CallError)) return;
    const message = error.message.replace(/\.$/, "");
    if (error.wrongKey || (error.status === 403 && !this.#hasAnswered))
      this.refusal = new InputError(
        `${message}. ${this.#key ? "Check" : "Set"} the variable OPENAI_API_KEY.`,
      );
    if (error.status === 404 && !this.#hasAnswered)
      this.refusal = new InputError(`${message}. Check --model, and --base-url, which often ends in /v1.`);
  }

  /** Bypasses the cache and the counts. An answer that the token limit cut off is an error, unless a conversation can go on from it. */
  async askUncached(request: ChatRequest): Promise<Reply> {
    const reply = await this.#limit(() => this.#send(request, this.#settings.retries));
    if (reply.cut !== "length" || !Array.isArray(request)) return reply;
    const name = "max_completion_tokens" in this.#request.fields ? "max_completion_tokens" : "max_tokens";
    throw this.#failure(
      `the answer was cut off at the token limit. Raise "${name}" in --model-options, or the server's context length`,
    );
  }

  async ask(request: ChatRequest): Promise<Reply> {
    const send = (): Promise<Reply> => {
      this.counts.sent++;
      return this.askUncached(request);
    };
    const { cache: folder, model } = this.#settings;
    if (folder === undefined) return send();
    const path = cachePath(folder, [this.#name, model, this.fields], request);
    const fetch = async (): Promise<Reply> => {
      const kept = await readCached(path);
      if (kept) this.counts.cached++;
      const reply = kept ?? (await send());
      if (!kept && !reply.outgrewContext) await writeCached(path, reply);
      return reply;
    };
    // Two episodes that ask the same at once must get the same answer, or a run from the cache would differ.
    const shared = this.#inFlight.get(path);
    if (shared) this.counts.cached++;
    const reply = shared ?? fetch().finally(() => this.#inFlight.delete(path));
    this.#inFlight.set(path, reply);
    return reply;
  }

  /** Drops the calls that are still waiting, so that they do not keep the process alive. */
  close(): void {
    this.#closing.abort();
  }
}
