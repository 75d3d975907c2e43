// A policy behind a server. Each episode has a connection of its own.
import pRetry from "p-retry";
import { InfrastructureError, InputError, messageOf } from "../../sim/errors.ts";
import { BACKOFF, type RetrySettings } from "../endpoint.ts";
import type { Policy } from "../parts.ts";
import { toActions } from "./actions.ts";
import { type ServerAddress, TRANSPORTS } from "./address.ts";
import { actionsIn } from "./answer.ts";
import type { Connection } from "./connection.ts";
import type { Conversation, ConversationSettings, Request } from "./conversation.ts";
import { changedKeys, readGreeting, type ServerIdentity, serverChanged } from "./greeting.ts";
import type { Numbers } from "./numbers.ts";
import { actionWidth, presetIn } from "./preset-schema.ts";
import { CONVERSATIONS } from "./protocols.ts";
import { type Episode, toRequest } from "./request.ts";
import { WebSocketConnection } from "./websocket.ts";
import { ZeroMqConnection } from "./zeromq.ts";
import { type Sockets, withSockets } from "./zeromq-sockets.ts";

/** The server's identity is filled in after the first handshake. */
export interface ServerSettings extends RetrySettings, ConversationSettings, Partial<ServerIdentity> {
  address: ServerAddress;
}

/** Lets `probe` see the requests and replies. */
export interface Listener {
  sent(request: Request): void;
  received(keys: string[], actions: Numbers): void;
}

interface Session {
  connection: Connection;
  conversation: Conversation;
  greeting: Record<string, unknown>;
}

/** A server may reset its policy when a connection ends, which must not fall into this thread's next episode. */
let lastClosed = Promise.resolve();

async function connect(settings: ServerSettings, sockets: Sockets): Promise<Session> {
  const { address, timeout } = settings;
  await lastClosed;
  const connection =
    TRANSPORTS[address.protocol].over === "zeromq"
      ? new ZeroMqConnection(address, sockets)
      : new WebSocketConnection(address);
  const conversation = CONVERSATIONS[address.protocol](connection, settings);
  try {
    await connection.opened(timeout);
    return { connection, conversation, greeting: await conversation.greet() };
  } catch (thrown) {
    connection.close();
    throw thrown;
  }
}

/** Throws `InputError` if the server does not greet us, or declares conventions that the preset does not have. */
export async function greetServer(settings: ServerSettings): Promise<ServerIdentity> {
  const { connection, conversation, greeting } = await withSockets((sockets) =>
    connect({ ...settings, timeout: settings.greetingTimeout }, sockets),
  ).catch((thrown) => {
    if (!(thrown instanceof InfrastructureError)) throw thrown;
    throw new InputError(`no handshake with ${thrown.message}`);
  });
  await connection.close();
  const found = conversation.disagreements?.(greeting) ?? [];
  if (found.length > 0) throw new InputError(`${connection.failure(found.join("; ")).message}. See --preset`);
  return readGreeting(greeting, settings.preset);
}

function checkSameServer({ preset, keyHashes }: ServerSettings, { connection, greeting }: Session): void {
  const changed = keyHashes ? changedKeys(keyHashes, readGreeting(greeting, preset).keyHashes) : [];
  if (changed.length > 0)
    throw serverChanged(connection.failure(`its greeting has changed in "${changed.join('", "')}"`).message);
}

export function remotePolicy(
  settings: ServerSettings,
  sockets: Sockets,
  episode: Episode,
  listener?: Listener,
): Policy {
  const [preset, { retries }] = [presetIn(settings.preset, episode), settings];
  const width = actionWidth(preset.action, episode.robot);
  let session: Session | undefined;
  return {
    actionSpace: preset.action.space,
    async act(observation) {
      const first = !session;
      if (!session) {
        // Only connecting is retried. A lost request is not: the server may keep state, so its episode must start again.
        session = await pRetry(() => connect(settings, sockets), { retries, ...BACKOFF });
        checkSameServer(settings, session);
        await session.conversation.start?.(observation.instruction);
      }
      const request = await toRequest(observation, preset, { ...episode, first });
      listener?.sent(request);
      const reply = await session.conversation.infer(request, observation.step);
      let actions: Numbers;
      try {
        actions = actionsIn(reply, preset, width);
      } catch (thrown) {
        throw session.connection.failure(messageOf(thrown));
      }
      listener?.received(Object.keys(reply), actions);
      const { values } = actions;
      const rows = Array.from(
        { length: Math.min(values.length / width, preset.action.steps ?? Infinity) },
        (_, i) => values.slice(i * width, (i + 1) * width),
      );
      return toActions(rows, preset, observation.robot.hand.orientation);
    },
    close() {
      if (!session) return;
      session.conversation.end?.();
      lastClosed = session.connection.close();
    },
  };
}
