// The metadata that a server sends in its handshake. Nothing else tells one checkpoint from another on the same port.
import { createHash } from "node:crypto";
import { InputError } from "../../sim/errors.ts";
import type { Preset } from "./preset-schema.ts";

export interface ServerIdentity {
  greetingHash: string;
  /** Of each of the greeting's keys, so that a change can be named. The values themselves may be private. */
  keyHashes: Record<string, string>;
  /** How many episodes it says that it can take at once. */
  concurrency?: number;
}

/** The run must stop, or it would mix two policies. */
export class ServerChanged extends InputError {}

const byKey = ([a]: [string, unknown], [b]: [string, unknown]): number => Number(a > b) - Number(a < b);

/** The same text for equal values, whatever the order of their keys. */
function canonical(value: unknown): string {
  if (value instanceof Uint8Array) return `bytes ${Buffer.from(value).toString("base64")}`;
  if (value instanceof Date) return `time ${value.getTime()}`;
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (typeof value === "string") return JSON.stringify(value);
  if (!value || typeof value !== "object") return String(value);
  return `map ${canonical(Object.entries(value).sort(byKey))}`;
}

const hash = (value: unknown): string => createHash("sha256").update(canonical(value)).digest("hex");

/** `concurrency` is no part of the hash, since it does not change the policy. */
export function readGreeting(greeting: Record<string, unknown>, preset: Preset): ServerIdentity {
  const { concurrency = null, ...said } = greeting;
  if (concurrency !== null && !(Number.isInteger(concurrency) && Number(concurrency) >= 1))
    throw new InputError("the `concurrency` in the policy server's greeting must be a whole number from 1");
  const keyHashes = Object.fromEntries(
    Object.entries(said)
      .filter(([key]) => !preset.greeting?.ignore.includes(key))
      .map(([key, value]) => [key, hash(value)]),
  );
  return { greetingHash: hash(keyHashes), keyHashes, concurrency: Number(concurrency) || undefined };
}

/**
 * The most episodes that a policy server gets at once, over all threads and machines. The default is one, because a
 * server may share state, such as an action queue, between clients. The user, preset or greeting can raise it.
 */
export function serverLimit(
  { preset, concurrency }: { preset: Preset } & Pick<ServerIdentity, "concurrency">,
  asked: number | undefined,
): number {
  const declared = [preset.concurrency, concurrency].filter((limit) => limit !== undefined);
  return asked ?? (declared.length > 0 ? Math.min(...declared) : 1);
}

export const changedKeys = (was: ServerIdentity["keyHashes"], now: ServerIdentity["keyHashes"]): string[] =>
  Object.keys({ ...was, ...now }).filter((key) => was[key] !== now[key]);

/** `cause` names the server, and what has changed. */
export const serverChanged = (cause: string): ServerChanged =>
  new ServerChanged(
    `${cause}, so it may be another policy, and the run stops. Serve the first one again to resume, or choose another --out. If a key only tells of the connection or the time, list it in the preset, as in greeting: { ignore: [uptime] }`,
  );
