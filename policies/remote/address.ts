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

export function readServerAddress(typed: string): ServerAddress {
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
