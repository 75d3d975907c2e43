// The main thread hosts a run's one GPU session, browser, model client and ZeroMQ sockets.
// Worker threads call them through a port.

import { MessageChannel, type MessagePort } from "node:worker_threads";
import { type ChannelOptions, createBirpc } from "birpc";
import type { Infer } from "../../policies/onnx/batcher.ts";
import type { Feed } from "../../policies/onnx/model.ts";
import { type Sockets, withSockets } from "../../policies/remote/zeromq-sockets.ts";
import type { ChatClient } from "../../policies/vlm/client.ts";
import type { ChatRequest } from "../../policies/vlm/conversation.ts";
import type { Chat } from "../../policies/vlm/questions.ts";
import type { Calibration, Frame } from "../../sim/camera.ts";
import { InfrastructureError, messageOf } from "../../sim/errors.ts";
import type { Chromium, ChromiumRenderer } from "../../sim/render/chromium/browser.ts";
import type { WorldSpec, WorldState } from "../../sim/spec.ts";

export interface Host {
  infer?: Infer;
  chromium?: Chromium;
  chat?: ChatClient;
  answered?: HostCalls["answered"];
}

export interface HostCalls extends Sockets {
  ask: Chat;
  infer: Infer;
  /** Reports how long a policy server took to answer. */
  answered(seconds: number): void;
  /** Each port renders a single world, so only the first call needs to pass `spec`. */
  render(state: WorldState, camera: Calibration, spec?: WorldSpec): Promise<Frame>;
}

/** Inference inputs are used once, so their buffers are transferred to the main thread instead of copied. */
const transferList = ({ m: name, a: args }: { m?: string; a: [Feed] }): ArrayBuffer[] =>
  name === "infer" ? args[0].map(({ buffer }) => buffer as ArrayBuffer) : [];

/** The RPC channel has no timeout, since wall-clock time must not affect an episode. */
const channelOver = (port: MessagePort): ChannelOptions & { timeout: number } => ({
  post: (data) => port.postMessage(data, transferList(data)),
  on: (listener) => port.on("message", listener),
  timeout: -1,
});

/** Runs `use` with a port to the host, and then frees what was opened through it. */
export async function withHostPort<T>(
  { infer, chromium, chat, answered }: Omit<Host, "chat"> & { chat?: { ask: Chat } },
  use: (port: MessagePort) => Promise<T>,
): Promise<T> {
  const { port1, port2 } = new MessageChannel();
  let renderer: ChromiumRenderer | undefined;
  const render = (
    state: WorldState,
    camera: Calibration,
    spec?: WorldSpec,
  ): Frame | Promise<Frame> | undefined => {
    renderer ??= spec && chromium?.rendererFor(spec);
    return renderer?.render(state, camera);
  };
  const ask = (request: ChatRequest): ReturnType<Chat> | undefined => chat?.ask(request);
  try {
    return await withSockets((sockets) => {
      createBirpc({ infer, render, answered, ask, ...sockets }, channelOver(port1));
      return use(port2);
    });
  } finally {
    port1.close();
    await renderer?.close();
  }
}

/** The worker's side of the port. Any failure in the main thread becomes an `InfrastructureError`. */
export function callHost(port: MessagePort): HostCalls {
  const remote = createBirpc<HostCalls>({}, channelOver(port));
  const fail = (thrown: unknown): never => {
    throw new InfrastructureError(messageOf(thrown));
  };
  return {
    ask: (message) => remote.ask(message).catch(fail),
    infer: (feed) => remote.infer(feed).catch(fail),
    answered: (seconds) => void remote.answered.asEvent(seconds),
    render: (...args) => remote.render(...args).catch(fail),
    openSocket: (...args) => remote.openSocket(...args).catch(fail),
    askSocket: (...args) => remote.askSocket(...args).catch(fail),
    closeSocket: (index) => void remote.closeSocket.asEvent(index),
  };
}
