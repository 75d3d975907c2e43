// A connection over a WebSocket.
import WebSocket from "ws";
import { type InfrastructureError, messageOf } from "../../sim/errors.ts";
import { MAX_MESSAGE_BYTES, noAnswerWithin } from "../endpoint.ts";
import type { ServerAddress } from "./address.ts";
import { Connection } from "./connection.ts";

/** A server answers one message with one. More than this many, unread, mean that it speaks something else. */
const MOST_UNREAD = 8;
const CLOSING_MILLISECONDS = 1000;

export class WebSocketConnection extends Connection {
  readonly #socket: WebSocket;
  readonly #unread: Buffer[] = [];
  readonly #closed: Promise<void>;
  #ended: InfrastructureError | undefined;
  #wake: (() => void) | undefined;

  constructor(address: ServerAddress) {
    super(address);
    this.#socket = new WebSocket(this.url, {
      perMessageDeflate: false,
      // Masking guards proxies against a web page's scripts. A mask of zeros saves a pass over every image.
      generateMask: (mask) => mask.fill(0),
      maxPayload: MAX_MESSAGE_BYTES,
      headers: this.key ? { Authorization: `Api-Key ${this.key}` } : {},
    });
    this.#closed = new Promise((resolve) => this.#socket.once("close", () => resolve()));
    this.#socket.on("open", () => this.#wake?.());
    this.#socket.on("message", (data: Buffer, isBinary) => {
      // openpi sends an exception's traceback as text.
      if (!isBinary) this.#end(data.toString());
      else if (this.#unread.push(data) > MOST_UNREAD) this.#end("it sends more than it is asked for");
      this.#wake?.();
    });
    this.#socket.on("error", (error) => {
      const what = messageOf(error instanceof AggregateError ? error.errors[0] : error);
      this.#end(/response: 40[13]$/.test(what) ? this.withKeyAdvice(what) : what);
    });
    this.#socket.on("close", (code, reason) =>
      this.#end(`it closed the connection (${`${code} ${reason}`.trim()})`),
    );
  }

  #end(why: string): void {
    this.#ended ??= this.failure(why);
    this.#socket.terminate();
    this.#wake?.();
  }

  async #until(ready: () => boolean, seconds: number): Promise<void> {
    const timer = setTimeout(() => this.#end(noAnswerWithin(seconds)), 1000 * seconds);
    while (!ready() && !this.#ended)
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    clearTimeout(timer);
    if (!ready()) throw this.#ended;
  }

  opened(seconds: number): Promise<void> {
    return this.#until(() => this.#socket.readyState === WebSocket.OPEN || this.#unread.length > 0, seconds);
  }

  send(bytes: Uint8Array): void {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(bytes);
  }

  protected async nextMessage(seconds: number): Promise<Buffer> {
    await this.#until(() => this.#unread.length > 0, seconds);
    return this.#unread.splice(0, 1)[0];
  }

  close(): Promise<void> {
    this.#socket.close(1000);
    setTimeout(() => this.#socket.terminate(), CLOSING_MILLISECONDS).unref();
    return this.#closed;
  }
}
