// The one way in which files are replaced. The package write-file-atomic is no substitute: it ignores a short write,
// so on a full disk it renames a cut-off file over the good one.
import { renameSync, rmSync, writeFileSync } from "node:fs";

export const PARTIAL_ENDING = ".partial";

/**
 * A kill or a full disk leaves either the old file or the whole new one.
 * Where several processes may write the same path at once, each gives a `writer` name of its own.
 */
export function writeAtomically(path: string, content: string | Uint8Array, writer = ""): void {
  const partial = path + writer + PARTIAL_ENDING;
  try {
    writeFileSync(partial, content);
  } catch (thrown) {
    rmSync(partial, { force: true });
    throw thrown;
  }
  renameSync(partial, path);
}
