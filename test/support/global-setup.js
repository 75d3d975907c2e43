import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Makes the folder of the tests' files and shared runs. It lasts for one call of vitest, so no run is from an older build. */
export default function setup({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), "tableloop-"));
  provide("testFolder", folder);
  // No test reads or writes the user's own imports.
  process.env.TABLELOOP_CACHE = join(folder, "cache");
  return () => rmSync(folder, { recursive: true, force: true });
}
