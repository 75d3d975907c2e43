// A system's name. It stands in for a hash where none can identify the system, as with a server or a hosted model.
import { randomUUID } from "node:crypto";
import { InputError } from "../sim/errors.ts";
import { sha256 } from "../sim/sha256.ts";
import { quoted } from "./command-line.ts";

const HASH_LENGTH = 8;

/** The name is stable if hashes identify the system, so that shards agree. Otherwise it is random. */
export const generateName = (stem: string, hashes: unknown, whyUnverifiable: string | undefined): string =>
  `${stem}-${sha256(whyUnverifiable ? randomUUID() : JSON.stringify(hashes)).slice(0, HASH_LENGTH)}`;

/**
 * Guards stored results against another system's. If hashes cannot identify the system, the user must confirm it by
 * giving the `stored` name. `holds` starts the message, as in "runs/a holds a run".
 */
export function checkName(
  holds: string,
  stored: string,
  given: string | undefined,
  whyUnverifiable?: string,
): void {
  if (given === undefined ? !whyUnverifiable : given === stored) return;
  const why =
    given === undefined
      ? `and no hash can tell whether this is the same system: ${whyUnverifiable}`
      : `not of ${quoted(given)}`;
  throw new InputError(
    `${holds} of ${quoted(stored)}, ${why}. If it is the same, resume with --name ${quoted(stored)}. If not, choose another --out`,
  );
}
