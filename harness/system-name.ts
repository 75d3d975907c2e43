// A system's name. It stands in for a hash where none can identify the system, as with a server or a hosted model.
import { randomUUID } from "node:crypto";
import { sha256 } from "../results/record.ts";
import { InputError } from "../sim/errors.ts";
import { quoted } from "./command-line.ts";

const HASH_LENGTH = 8;

/** A system that hashes identify gets the same name each time, so that its shards agree. One in `doubt` gets a new one. */
export const generateName = (stem: string, hashes: unknown, doubt: string | undefined): string =>
  `${stem}-${sha256(doubt ? randomUUID() : JSON.stringify(hashes)).slice(0, HASH_LENGTH)}`;

/**
 * For adding to stored results. Only the user can vouch for a system that is in `doubt`, by giving the `stored` name.
 * `holds` starts the message, as in "runs/a holds a run".
 */
export function checkName(holds: string, stored: string, given: string | undefined, doubt?: string): void {
  if (given === undefined ? !doubt : given === stored) return;
  const why =
    given === undefined
      ? `and no hash can tell whether this is the same system: ${doubt}`
      : `not of ${quoted(given)}`;
  throw new InputError(
    `${holds} of ${quoted(stored)}, ${why}. If it is the same, resume with --name ${quoted(stored)}. If not, choose another --out`,
  );
}
