// What the clients of model servers and policy servers share.
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../sim/errors.ts";
import { KEY_MARK } from "./secrets.ts";

export interface RetrySettings {
  /** Seconds to wait for one answer. */
  timeout: number;
  /** Seconds to wait for the handshake before the run. */
  greetingTimeout: number;
  /** Further tries after the first. */
  retries: number;
}

const FIRST_PAUSE_SECONDS = 0.5;
/** Also the most that a server's `Retry-After` is granted. */
const LONGEST_PAUSE_SECONDS = 60;
const MAX_MESSAGE_LENGTH = 2000;

/** Of one message from a policy server. */
export const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;

export const noAnswerWithin = (seconds: number): string => `no answer within ${seconds} s (--timeout)`;

/** For p-retry: the pause doubles each time. */
export const BACKOFF = { minTimeout: 1000 * FIRST_PAUSE_SECONDS, maxTimeout: 1000 * LONGEST_PAUSE_SECONDS };

/** The same pause, unless the server has asked for `seconds`, which p-retry has no option for. */
export const pause = (retry: number, seconds: number | undefined, signal: AbortSignal): Promise<void> =>
  sleep(1000 * Math.min(LONGEST_PAUSE_SECONDS, seconds ?? FIRST_PAUSE_SECONDS * 2 ** retry), undefined, {
    signal,
  });

/** The longest go first, since one may be part of another. */
export const maskKeys = (text: string, ...keys: (string | undefined)[]): string =>
  keys
    .flatMap((key) => key || [])
    .sort((a, b) => b.length - a.length)
    .reduce((safe, key) => safe.replaceAll(key, KEY_MARK), text);

/** A server's message without keys, safe to store. A long traceback keeps its end, where the cause is. */
export function serverSaid(text: string, ...keys: (string | undefined)[]): string {
  const safe = maskKeys(text, ...keys).trim();
  return safe.length > MAX_MESSAGE_LENGTH ? `... ${safe.slice(-MAX_MESSAGE_LENGTH)}` : safe;
}

/** No message repeats what was typed, as it may hold a key. */
export function readAddress(flag: string, typed: string, example: string, keyVariable: string): URL {
  if (/[@?#]/.test(typed))
    throw new InputError(
      `${flag}: an address takes no user, password or query. Put a key in the variable ${keyVariable}`,
    );
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (!url?.hostname) throw new InputError(`${flag}: cannot read the address. Give one like ${example}`);
  return url;
}
