import { InputError, suggest } from "../../sim/errors.ts";
import { readAddress } from "../endpoint.ts";
import { urlWithoutKeys, withKeysBack } from "../secrets.ts";

const PROTOCOLS = ["openpi", "vla-eval"] as const;
const DEFAULT_PORT = 8000;

export type ProtocolName = (typeof PROTOCOLS)[number];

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
  const {
    protocol: scheme,
    hostname,
    port,
    pathname,
  } = readAddress("--policy", typed, "openpi://localhost:8000", "OPENPI_API_KEY");
  const secure = scheme.endsWith("+wss:");
  const said = scheme.replace(/(\+wss)?:$/, "");
  const protocol = PROTOCOLS.find((name) => name === said);
  if (!protocol)
    throw new InputError(`--policy: unknown kind of server "${said}://". ${suggest(said, PROTOCOLS)}`);
  const place = `//${hostname.toLowerCase()}:${port || (secure ? 443 : DEFAULT_PORT)}${pathname.replace(/\/$/, "")}`;
  return { name: urlWithoutKeys(scheme + place), protocol, url: `${secure ? "wss" : "ws"}:${place}` };
}

const ADDRESS_VARIABLE = "TABLELOOP_POLICY_ADDRESS";

/** Where to connect. An address that came from a manifest or a queue has lost the key in its path. */
export function urlWithKeys({ name, url }: ServerAddress): string {
  const whole = process.env[ADDRESS_VARIABLE]?.trim();
  return withKeysBack(url, whole && readServerAddress(whole).url, `--policy ${name}`, ADDRESS_VARIABLE);
}
