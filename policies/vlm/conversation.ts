// A conversation with tools, and its form in OpenAI's chat protocol.
import { toPng } from "../../sim/png.ts";
import type { ToolCall } from "./answers.ts";
import type { Body, ContentPart, Tool, WireMessage } from "./client.ts";
import type { Message } from "./questions.ts";

export type Turn =
  | { role: "user"; content: Message }
  | { role: "assistant"; content: string; calls: ToolCall[] }
  | { role: "tool"; content: string; id: string };

export interface Conversation {
  turns: Turn[];
  tools: Tool[];
}

/** A message alone is one question, without tools. */
export type ChatRequest = Message | Conversation;

async function toContent(part: Message[number]): Promise<ContentPart> {
  if (typeof part === "string") return { type: "text", text: part };
  const url = `data:image/png;base64,${(await toPng(part)).toString("base64")}`;
  return { type: "image_url", image_url: { url } };
}

async function toMessage(turn: Turn): Promise<WireMessage> {
  if (turn.role === "user") return { role: "user", content: await Promise.all(turn.content.map(toContent)) };
  if (turn.role === "tool") return { role: "tool", tool_call_id: turn.id, content: turn.content };
  const calls = turn.calls.map(({ id, name, arguments: args, extra }) => ({
    id,
    type: "function" as const,
    function: { name, arguments: args },
    ...(extra !== undefined && { extra_content: extra }),
  }));
  return { role: "assistant", content: turn.content || null, ...(calls.length > 0 && { tool_calls: calls }) };
}

export async function toBody(request: ChatRequest): Promise<Body> {
  if (Array.isArray(request)) return { messages: [await toMessage({ role: "user", content: request })] };
  return {
    messages: await Promise.all(request.turns.map(toMessage)),
    tools: request.tools.map((tool) => ({ type: "function", function: tool })),
  };
}

/** Only a user's message can hold a picture, and Mistral's models take none straight after a tool's result. */
export const withBridges = ({ messages, tools }: Body): Body => ({
  tools,
  messages: messages.flatMap((message, i) =>
    message.role === "user" && messages[i - 1]?.role === "tool"
      ? [{ role: "assistant", content: "I need a new picture." }, message]
      : [message],
  ),
});
