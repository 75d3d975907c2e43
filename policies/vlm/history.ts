// What an agent's model is sent of its episode so far: all the words, but only the latest pictures.
import type { Image } from "../../sim/camera.ts";
import type { ToolCall } from "./answers.ts";
import type { Turn } from "./conversation.ts";
import type { Message } from "./questions.ts";
import { parseJson } from "./tools.ts";

/** A record has the `label` in the place of the picture. */
export type Shown = (string | { label: string; image: Image })[];

/** Of one answer's words or one call's arguments, so that a rambling answer is not paid for in every later request. */
const KEPT_CHARACTERS = 2000;
/** Rough figures, for a server that reports no usage. Qwen's models take a token for each 28 by 28 pixels. */
const CHARACTERS_PER_TOKEN = 4;
const PIXELS_PER_TOKEN = 28 * 28;
const EARLIER_PICTURE = "(an earlier picture) ";

/** Never ends in half a character, which some servers refuse. */
export const shortened = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most).replace(/[\ud800-\udbff]$/, "")}...` : text;

/** Joins neighbouring texts, since some servers put a line break between parts. */
function joined(parts: Message): Message {
  const message: Message = [];
  for (const part of parts)
    if (typeof part === "string" && typeof message.at(-1) === "string") message[message.length - 1] += part;
    else if (part) message.push(part);
  return message;
}

/** vLLM and llama.cpp refuse a whole request if an earlier call's arguments are no JSON object. */
function sendable(call: ToolCall): ToolCall {
  const args = call.arguments.length <= KEPT_CHARACTERS && parseJson(call.arguments);
  const isObject = typeof args === "object" && args !== null && !Array.isArray(args);
  return {
    ...call,
    name: call.name.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed",
    arguments: isObject ? call.arguments : "{}",
  };
}

export class History {
  #turns: Turn[] = [];
  #unanswered: string[] = [];
  readonly #ids = new Set<string>();

  turns(): Turn[] {
    return [...this.#turns];
  }

  /** What is new to the model, as text for the record. */
  sinceLastAnswer(): string {
    return this.#unanswered.join("\n");
  }

  /** Of the next request and its `answer`. */
  estimatedTokens(answer: string): number {
    const parts = this.#turns.flatMap(
      (turn): Message => (turn.role === "user" ? turn.content : [JSON.stringify(turn)]),
    );
    return [...parts, answer].reduce(
      (sum, part) =>
        sum +
        (typeof part === "string"
          ? part.length / CHARACTERS_PER_TOKEN
          : (part.width * part.height) / PIXELS_PER_TOKEN),
      0,
    );
  }

  /** Its pictures take the place of all earlier ones. */
  show(shown: Shown): void {
    this.#turns = this.#turns.map((turn) =>
      turn.role === "user"
        ? {
            ...turn,
            content: joined(turn.content.map((part) => (typeof part === "string" ? part : EARLIER_PICTURE))),
          }
        : turn,
    );
    this.#turns.push({
      role: "user",
      content: joined(shown.map((part) => (typeof part === "string" ? part : part.image))),
    });
    this.#unanswered.push(shown.map((part) => (typeof part === "string" ? part : part.label)).join(""));
  }

  tell(words: string): void {
    this.#turns.push({ role: "user", content: [words] });
    this.#unanswered.push(words);
  }

  /** Returns the calls, each with an id of its own. A new one has the nine characters that Mistral's models need. */
  addAnswer(words: string, calls: ToolCall[]): ToolCall[] {
    const named = calls.map((call) => {
      const id = call.id && !this.#ids.has(call.id) ? call.id : `tool${`${this.#ids.size}`.padStart(5, "0")}`;
      this.#ids.add(id);
      return { ...call, id };
    });
    const content = shortened(words, KEPT_CHARACTERS) || (calls.length > 0 ? "" : "(no answer)");
    this.#turns.push({ role: "assistant", content, calls: named.map(sendable) });
    this.#unanswered = [];
    return named;
  }

  addResult({ id }: ToolCall, words: string): void {
    this.#turns.push({ role: "tool", id, content: words });
    this.#unanswered.push(words);
  }
}
