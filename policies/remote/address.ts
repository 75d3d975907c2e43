import { InputError, suggest } from "../../sim/errors.ts";
import { readAddress } from "../endpoint.ts";
import { urlWithoutKeys, withKeysBack } from "../secrets.ts";

export type ProtocolName = "openpi" | "vla-eval" | "gr00t" | "ladder";

interface Transport {
  over: "websocket" | "zeromq";
  /** For an address that gives none. */
  port: number;
  /** The variable that holds the API key. */
  keyVariable?: string;
}

export const TRANSPORTS: Record<ProtocolName, Transport> = {
  openpi: { over: "websocket", port: 8000, keyVariable: "OPENPI_API_KEY" },
  "vla-eval": { over: "websocket", port: 8000 },
  gr00t: { over: "zeromq", port: 5555, keyVariable: "GR00T_API_TOKEN" },
  ladder: { over: "zeromq", port: 8000 },
};
const PROTOCOLS = Object.keys(TRANSPORTS) as ProtocolName[];

export interface ServerAddress {
  /** As a manifest and messages give it, with the port spelled out and no key. */
  name: string;
  protocol: ProtocolName;
  url: string;
}

/** The name in a run's settings of the policy that Python's `evaluate` serves, on another port each time. */
export const PYTHON_POLICY = "python";
export const EVALUATE_URL_VARIABLE = "TABLELOOP_EVALUATE_URL";

function pythonAddress(): ServerAddress {
  const url = process.env[EVALUATE_URL_VARIABLE];
  if (url) return { name: PYTHON_POLICY, protocol: "openpi", url };
  throw new InputError(
    `the policy "${PYTHON_POLICY}" was a function given to tableloop.evaluate, and only that can run it. Call it again, or give another --policy`,
  );
}

export const isServerAddress = (typed: string): boolean => typed.includes("://") || typed === PYTHON_POLICY;

export function readServerAddress(typed: string): ServerAddress {
  if (typed === PYTHON_POLICY) return pythonAddress();
  const likely = PROTOCOLS.find((name) => typed.toLowerCase().startsWith(name)) ?? "openpi";
  const {
    protocol: scheme,
    hostname,
    port,
    pathname,
  } = readAddress(
    "--policy",
    typed,
    `${likely}://localhost:${TRANSPORTS[likely].port}`,
    TRANSPORTS[likely].keyVariable ?? "OPENPI_API_KEY",
  );
  const secure = scheme.endsWith("+wss:");
  const said = scheme.replace(/(\+wss)?:$/, "");
  const protocol = PROTOCOLS.find((name) => name === said);
  if (!protocol)
    throw new InputError(`--policy: unknown kind of server "${said}://". ${suggest(said, PROTOCOLS)}`);
  const { over, port: usual } = TRANSPORTS[protocol];
  const path = pathname.replace(/\/$/, "");
  if (over === "zeromq" && (secure || path))
    throw new InputError(`--policy: ZeroMQ has no TLS and no paths. Give ${protocol}://HOST:PORT`);
  const place = `//${hostname.toLowerCase()}:${port || (secure ? 443 : usual)}${path}`;
  const transport = over === "zeromq" ? "tcp" : secure ? "wss" : "ws";
  return { name: urlWithoutKeys(scheme + place), protocol, url: `${transport}:${place}` };
}

const ADDRESS_VARIABLE = "TABLELOOP_POLICY_ADDRESS";

/** Where to connect. An address that came from a manifest or a queue has lost the key in its path. */
export function urlWithKeys({ name, url }: ServerAddress): string {
  const whole = process.env[ADDRESS_VARIABLE]?.trim();
  return withKeysBack(url, whole && readServerAddress(whole).url, `--policy ${name}`, ADDRESS_VARIABLE);
}
