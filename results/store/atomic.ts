import { renameSync, writeFileSync } from "node:fs";

export const PARTIAL_ENDING = ".partial";

/** A kill leaves either the old file or the whole new one. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  writeFileSync(path + PARTIAL_ENDING, content);
  renameSync(path + PARTIAL_ENDING, path);
}
