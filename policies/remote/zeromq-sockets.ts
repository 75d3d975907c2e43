// ZeroMQ's request sockets. They belong to the main thread: the package aborts the whole process when a worker thread
// is terminated while one of its sockets waits (zeromq.js, issue 411).
import type { Request } from "zeromq";
import { MAX_MESSAGE_BYTES, noAnswerWithin } from "../endpoint.ts";

/** What a connection asks of the main thread. A failure's message gives only the cause. */
export interface Sockets {
  /** Resolves with the socket's number, once the server has answered ZeroMQ's handshake. */
  openSocket(url: string, seconds: number): Promise<number>;
  askSocket(index: number, request: Uint8Array, seconds: number): Promise<Uint8Array>;
  closeSocket(index: number): void;
}

/** ZeroMQ would reconnect for ever, and hide that the server has gone. This socket ends at the first failure. */
class Socket {
  readonly #socket: Request;
  readonly #ended = new AbortController();

  constructor(socket: Request) {
    this.#socket = socket;
    socket.events.on("connect:retry", () => this.end("nothing accepts a connection there"));
    socket.events.on("disconnect", () =>
      this.end(`it closed the connection, or sent more than ${MAX_MESSAGE_BYTES / 2 ** 20} MB`),
    );
  }

  end(why: string): void {
    this.#ended.abort(new Error(why));
    this.#socket.close();
  }

  async #within<T>(seconds: number, wait: () => Promise<T>): Promise<T> {
    const timer = setTimeout(() => this.end(noAnswerWithin(seconds)), 1000 * seconds);
    try {
      return await wait();
    } catch (thrown) {
      throw this.#ended.signal.reason ?? thrown;
    } finally {
      clearTimeout(timer);
    }
  }

  connect(url: string, seconds: number): Promise<unknown> {
    return this.#within(
      seconds,
      () =>
        new Promise((resolve, reject) => {
          this.#socket.events.on("handshake", resolve);
          this.#ended.signal.addEventListener("abort", reject);
          this.#socket.connect(url);
        }),
    );
  }

  ask(request: Uint8Array, seconds: number): Promise<Uint8Array> {
    return this.#within(seconds, async () => {
      await this.#socket.send(request);
      return (await this.#socket.receive())[0];
    });
  }
}

/** By number. A new one takes the lowest that is free. */
const open: (Socket | undefined)[] = [];

/** Runs `use`, and then closes the sockets that it has left open. */
export async function withSockets<T>(use: (sockets: Sockets) => Promise<T>): Promise<T> {
  const own = new Map<number, Socket>();
  let isOver = false;
  const closeSocket = (index: number): void => {
    own.get(index)?.end("the connection is closed");
    if (own.delete(index)) open[index] = undefined;
  };
  try {
    return await use({
      async openSocket(url, seconds) {
        const { Request } = await import("zeromq");
        if (isOver) throw new Error("the connection is closed");
        // With IPv6 on, "localhost" would be ::1, where these servers do not listen.
        const options = { linger: 0, maxMessageSize: MAX_MESSAGE_BYTES, ipv6: url.includes("[") };
        const socket = new Socket(new Request(options));
        const index = [...open, undefined].indexOf(undefined);
        open[index] = socket;
        own.set(index, socket);
        await socket.connect(url, seconds).catch((thrown) => {
          closeSocket(index);
          throw thrown;
        });
        return index;
      },
      async askSocket(index, request, seconds) {
        const socket = own.get(index);
        if (!socket) throw new Error("the connection is closed");
        return socket.ask(request, seconds);
      },
      closeSocket,
    });
  } finally {
    isOver = true;
    for (const index of own.keys()) closeSocket(index);
  }
}
