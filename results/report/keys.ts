// Older runs kept their keys in the manifest. Reading one takes them out, but a server's error may have quoted them.
import { join } from "node:path";
import { maskKeys } from "../../policies/endpoint.ts";
import { keysIn } from "../../policies/secrets.ts";
import { MANIFEST, readText, type StoredRun } from "../store/run-folder.ts";

/** Anything shorter is also part of ordinary words. */
const SHORTEST_KEY = 6;

/** A replacer for JSON.stringify, which takes these runs' keys out of messages. */
export function hidingKeysOf(runs: readonly StoredRun[]): (field: string, value: unknown) => unknown {
  const keys = runs
    .flatMap(({ folder }) => keysIn(JSON.parse(readText(join(folder, MANIFEST))).options))
    .filter((key) => key.length >= SHORTEST_KEY);
  return (field, value) =>
    field === "message" && typeof value === "string" ? maskKeys(value, ...keys) : value;
}
