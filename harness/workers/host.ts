// What a run has only one of, in its main thread: the GPU session, the browser and the model's client. Episodes reach them through a port.

import { MessageChannel, type MessagePort } from "node:worker_threads";
import { type ChannelOptions, createBirpc } from "birpc";
import type { Infer } from "../../policies/onnx/batcher.ts";
import type { ChatClient } from "../../policies/vlm/client.ts";
import type { Chat, Message } from "../../policies/vlm/questions.ts";
import type { Calibration, Frame } from "../../sim/camera.ts";
import { InfrastructureError, messageOf } from "../../sim/errors.ts";
import type { Chromium, ChromiumRenderer } from "../../sim/render/chromium/browser.ts";
import type { WorldSpec, WorldState } from "../../sim/spec.ts";

export interface Host {
  infer?: Infer;
  chromium?: Chromium;
  chat?: ChatClient;
}

export interface HostCalls {
  ask: Chat;
  infer: Infer;
  /** A port draws one world, so only its first call needs to bring the spec. */
  render(state: WorldState, camera: Calibration, spec?: WorldSpec): Promise<Frame>;
}

/** Without a timeout, since wall-clock time must not affect an episode. */
const over = (port: MessagePort): ChannelOptions & { timeout: number } => ({
  post: (data) => port.postMessage(data),
  on: (listener) => port.on("message", listener),
  timeout: -1,
});

/** Runs `use` with a port to the host, and then frees what was opened through it. */
export async function withHostPort<T>(
  { infer, chromium, chat }: Host,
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
  createBirpc({ infer, render, ask: (message: Message) => chat?.ask(message) }, over(port1));
  try {
    return await use(port2);
  } finally {
    port1.close();
    await renderer?.close();
  }
}

/** The worker's end. Whatever fails at the host is the infrastructure's fault. */
export function callHost(port: MessagePort): HostCalls {
  const remote = createBirpc<HostCalls>({}, over(port));
  const fail = (thrown: unknown): never => {
    throw new InfrastructureError(messageOf(thrown));
  };
  return {
    ask: (message) => remote.ask(message).catch(fail),
    infer: (feed) => remote.infer(feed).catch(fail),
    render: (...args) => remote.render(...args).catch(fail),
  };
}
