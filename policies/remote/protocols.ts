// The table of protocols, and the two that run over a WebSocket.
import { z } from "zod";
import type { ProtocolName } from "./address.ts";
import type { Connection } from "./connection.ts";
import {
  type Conversation,
  type ConversationSettings,
  type Fields,
  fields,
  type Request,
} from "./conversation.ts";
import { disagreements } from "./declared.ts";
import { gr00t } from "./gr00t.ts";
import { ladder } from "./ladder.ts";
import { encode } from "./msgpack.ts";

/** The observation as one message. */
export function asMessage({ images, others, nest }: Request): Fields {
  const message: Fields = Object.create(null);
  for (const [key, value] of Object.entries({ ...images, ...others })) {
    const path = nest ? key.split(nest) : [key];
    let map = message;
    for (const name of path.slice(0, -1)) {
      map[name] ??= Object.create(null);
      map = map[name] as Fields;
    }
    map[path[path.length - 1]] = value;
  }
  return message;
}

const envelope = z.object({ type: z.string(), payload: fields });

function openpi(connection: Connection, { timeout }: ConversationSettings): Conversation {
  const receive = async (): Promise<Fields> => {
    const { data } = fields.safeParse(await connection.receive(timeout));
    if (!data) throw connection.failure("its message is not a map of keys and values");
    return data;
  };
  return {
    greet: receive,
    infer(request) {
      connection.send(encode(asMessage(request), "bin"));
      return receive();
    },
  };
}

function vlaEval(connection: Connection, { timeout, preset }: ConversationSettings): Conversation {
  let seq = 0;
  const send = (type: string, payload: Fields): void =>
    connection.send(encode({ type, payload, seq: ++seq, timestamp: Date.now() / 1000 }, "str"));
  const ask = async (type: string, payload: Fields, expected: string): Promise<Fields> => {
    send(type, payload);
    const { data } = envelope.safeParse(await connection.receive(timeout));
    if (!data)
      throw connection.failure("it does not speak vla-eval's protocol. For an openpi server, use openpi://");
    if (data.type === expected) return data.payload;
    throw connection.failure(
      data.type === "error" ? String(data.payload.error) : `it answered ${type} with ${data.type}`,
    );
  };
  return {
    greet: () => ask("hello", { protocol_version: 1 }, "hello"),
    disagreements: (greeting) => disagreements(greeting, preset),
    start: (instruction) => send("episode_start", { task: { name: instruction } }),
    infer: ({ images, others }) => ask("observation", { ...others, images }, "action"),
    end: () => send("episode_end", {}),
  };
}

export const CONVERSATIONS: Record<ProtocolName, typeof openpi> = {
  openpi,
  "vla-eval": vlaEval,
  gr00t,
  ladder,
};
