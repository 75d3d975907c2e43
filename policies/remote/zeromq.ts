// A connection over ZeroMQ, on which each request gets one reply.
import { messageOf } from "../../sim/errors.ts";
import type { ServerAddress } from "./address.ts";
import { Connection } from "./connection.ts";
import type { Sockets } from "./zeromq-sockets.ts";

export class ZeroMqConnection extends Connection {
  readonly #sockets: Sockets;
  #isOpen = false;
  #request = new Uint8Array();

  constructor(address: ServerAddress, sockets: Sockets) {
    super(address);
    this.#sockets = sockets;
  }

  readonly #fail = (thrown: unknown): never => {
    throw this.failure(messageOf(thrown));
  };

  async opened(seconds: number): Promise<void> {
    this.index = await this.#sockets.openSocket(this.url, seconds).catch(this.#fail);
    this.#isOpen = true;
  }

  /** The request leaves with the next `receive`. It is copied out of the encoder's far larger buffer. */
  send(bytes: Uint8Array): void {
    this.#request = new Uint8Array(bytes);
  }

  protected async nextMessage(seconds: number): Promise<Buffer> {
    return Buffer.from(await this.#sockets.askSocket(this.index, this.#request, seconds).catch(this.#fail));
  }

  async close(): Promise<void> {
    if (this.#isOpen) this.#sockets.closeSocket(this.index);
    this.#isOpen = false;
  }
}
