// A policy behind a server. Each episode has a connection of its own.
import pRetry from "p-retry";
import { InfrastructureError, InputError, messageOf } from "../../sim/errors.ts";
import { BACKOFF, type RetrySettings } from "../endpoint.ts";
import type { Policy } from "../parts.ts";
import { toActions } from "./actions.ts";
import type { ServerAddress } from "./address.ts";
import { Connection } from "./connection.ts";
import { disagreements } from "./declared.ts";
import { changedKeys, readGreeting, type ServerIdentity, serverChanged } from "./greeting.ts";
import { type Numbers, readNumbers } from "./numbers.ts";
import { actionWidth, type Preset } from "./preset-schema.ts";
import { CONVERSATIONS, type Conversation, type Request } from "./protocols.ts";
import { type Episode, toRequest } from "./request.ts";

/** The server's identity is filled in after the first handshake. */
export interface ServerSettings extends RetrySettings, Partial<ServerIdentity> {
  address: ServerAddress;
  preset: Preset;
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

async function connect(address: ServerAddress, timeout: number): Promise<Session> {
  await lastClosed;
  const connection = new Connection(address);
  const conversation = CONVERSATIONS[address.protocol](connection, timeout);
  try {
    await connection.opened(timeout);
    return { connection, conversation, greeting: await conversation.greet() };
  } catch (thrown) {
    connection.close();
    throw thrown;
  }
}

/** Throws `InputError` if the server does not greet us, or declares conventions that the preset does not have. */
export async function greetServer({
  address,
  preset,
  greetingTimeout,
}: ServerSettings): Promise<ServerIdentity> {
  const { connection, greeting } = await connect(address, greetingTimeout).catch((thrown) => {
    if (!(thrown instanceof InfrastructureError)) throw thrown;
    throw new InputError(`no handshake with ${thrown.message}`);
  });
  await connection.close();
  const found = address.protocol === "vla-eval" ? disagreements(greeting, preset) : [];
  if (found.length > 0) throw new InputError(`${connection.failure(found.join("; ")).message}. See --preset`);
  return readGreeting(greeting, preset);
}

function checkSameServer({ preset, keyHashes }: ServerSettings, { connection, greeting }: Session): void {
  const changed = keyHashes ? changedKeys(keyHashes, readGreeting(greeting, preset).keyHashes) : [];
  if (changed.length > 0)
    throw serverChanged(connection.failure(`its greeting has changed in "${changed.join('", "')}"`).message);
}

function actionsIn(reply: Record<string, unknown>, { action }: Preset, width: number): Numbers {
  if (!Object.hasOwn(reply, action.key))
    throw new Error(`it is missing. The keys are: ${Object.keys(reply).join(", ")}`);
  const numbers = readNumbers(reply[action.key]);
  const { shape, values } = numbers;
  if (shape.at(-1) !== width || values.length === 0 || shape.slice(0, -2).some((side) => side !== 1))
    throw new Error(
      `its shape is [${shape.join(", ")}], but the preset's ${action.space} needs [${width}] or [steps, ${width}]`,
    );
  return numbers;
}

export function remotePolicy(settings: ServerSettings, episode: Episode, listener?: Listener): Policy {
  const { address, preset, timeout, retries } = settings;
  const width = actionWidth(preset.action, episode.robot);
  let session: Session | undefined;
  return {
    actionSpace: preset.action.space,
    async act(observation) {
      const first = !session;
      if (!session) {
        // Only connecting is retried. A lost request is not: the server may keep state, so its episode must start again.
        session = await pRetry(() => connect(address, timeout), { retries, ...BACKOFF });
        checkSameServer(settings, session);
        session.conversation.start?.(observation.instruction);
      }
      const request = await toRequest(observation, preset, { ...episode, first });
      listener?.sent(request);
      const reply = await session.conversation.infer(request);
      let actions: Numbers;
      try {
        actions = actionsIn(reply, preset, width);
      } catch (thrown) {
        throw session.connection.failure(`"${preset.action.key}" in its answer: ${messageOf(thrown)}`);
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
