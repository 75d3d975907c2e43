// A connection to a policy server, on which each wait is bounded and each failure names the server.
import { InfrastructureError, messageOf } from "../../sim/errors.ts";
import { serverSaid } from "../endpoint.ts";
import { keysIn } from "../secrets.ts";
import { type ServerAddress, TRANSPORTS, urlWithKeys } from "./address.ts";
import { decode } from "./msgpack.ts";

export abstract class Connection {
  /** The API key, if the protocol has one and its variable is set. */
  readonly key: string | undefined;
  /** Tells apart the connections that this process has open at one time, if the transport numbers them. */
  index = 0;
  protected readonly url: string;
  readonly #address: ServerAddress;

  constructor(address: ServerAddress) {
    const { keyVariable } = TRANSPORTS[address.protocol];
    this.#address = address;
    this.key = (keyVariable && process.env[keyVariable]?.trim()) || undefined;
    this.url = urlWithKeys(address);
  }

  abstract opened(seconds: number): Promise<void>;
  /** If the connection has ended, the next `receive` says why. */
  abstract send(bytes: Uint8Array): void;
  protected abstract nextMessage(seconds: number): Promise<Buffer>;
  /** Resolves once the server has closed its end, or has had time to. */
  abstract close(): Promise<void>;

  failure(what: string): InfrastructureError {
    return new InfrastructureError(
      `the policy server ${this.#address.name}: ${serverSaid(what, this.key, ...keysIn(this.url))}`,
    );
  }

  /** Adds the remedy to a server's refusal of the key. */
  withKeyAdvice(refusal: string): string {
    const { keyVariable } = TRANSPORTS[this.#address.protocol];
    return keyVariable ? `${refusal}. ${this.key ? "Check" : "Set"} the variable ${keyVariable}` : refusal;
  }

  async receive(seconds: number): Promise<unknown> {
    const bytes = await this.nextMessage(seconds);
    try {
      return decode(bytes);
    } catch (thrown) {
      throw this.failure(`its message is not msgpack: ${messageOf(thrown)}`);
    }
  }
}
