// A WebSocket to a policy server, on which each wait is bounded and each failure names the server.

import WebSocket from "ws";
import { InfrastructureError, messageOf } from "../../sim/errors.ts";
import { serverSaid } from "../endpoint.ts";
import { keysIn } from "../secrets.ts";
import { type ServerAddress, urlWithKeys } from "./address.ts";
import { decode } from "./msgpack.ts";

const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;
/** A server answers one message with one. More than this many, unread, mean that it speaks something else. */
const MOST_UNREAD = 8;
const CLOSING_MILLISECONDS = 1000;

export class Connection {
  readonly #address: ServerAddress;
  readonly #key: string | undefined;
  readonly #socket: WebSocket;
  readonly #unread: Buffer[] = [];
  readonly #closed: Promise<void>;
  #ended: InfrastructureError | undefined;
  #wake: (() => void) | undefined;

  constructor(address: ServerAddress) {
    this.#address = address;
    this.#key = (address.protocol === "openpi" && process.env.OPENPI_API_KEY?.trim()) || undefined;
    this.#socket = new WebSocket(urlWithKeys(address), {
      perMessageDeflate: false,
      // Masking guards proxies against a web page's scripts. A mask of zeros saves a pass over every image.
      generateMask: (mask) => mask.fill(0),
      maxPayload: MAX_MESSAGE_BYTES,
      headers: this.#key ? { Authorization: `Api-Key ${this.#key}` } : {},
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
      const refused = address.protocol === "openpi" && /response: 40[13]$/.test(what);
      this.#end(refused ? `${what}. ${this.#key ? "Check" : "Set"} the variable OPENPI_API_KEY` : what);
    });
    this.#socket.on("close", (code, reason) =>
      this.#end(`it closed the connection (${`${code} ${reason}`.trim()})`),
    );
  }

  failure(what: string): InfrastructureError {
    return new InfrastructureError(
      `the policy server ${this.#address.name}: ${serverSaid(what, this.#key, ...keysIn(this.#socket.url))}`,
    );
  }

  #end(why: string): void {
    this.#ended ??= this.failure(why);
    this.#socket.terminate();
    this.#wake?.();
  }

  async #until(ready: () => boolean, seconds: number): Promise<void> {
    const timer = setTimeout(() => this.#end(`no answer within ${seconds} s (--timeout)`), 1000 * seconds);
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

  /** If the connection has ended, the next `receive` says why. */
  send(bytes: Uint8Array): void {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(bytes);
  }

  async receive(seconds: number): Promise<unknown> {
    await this.#until(() => this.#unread.length > 0, seconds);
    const [bytes] = this.#unread.splice(0, 1);
    try {
      return decode(bytes);
    } catch (thrown) {
      throw this.failure(`its message is not msgpack: ${messageOf(thrown)}`);
    }
  }

  /** Resolves once the server has closed its end, or has had time to. */
  close(): Promise<void> {
    this.#socket.close(1000);
    setTimeout(() => this.#socket.terminate(), CLOSING_MILLISECONDS).unref();
    return this.#closed;
  }
}
