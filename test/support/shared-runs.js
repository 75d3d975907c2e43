// Runs that many tests read. Each is recorded once, by the first test file that asks for it.
import { hash } from "node:crypto";
import { cpSync, existsSync, mkdtempSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { inject } from "vitest";
import { summaryOf } from "./cli.js";
import { newFolder } from "./files.js";

async function record(flags, stored) {
  const draft = mkdtempSync(`${stored}-`);
  writeFileSync(
    join(draft, "summary.json"),
    JSON.stringify(await summaryOf(flags, ["--out", join(draft, "run")])),
  );
  // Another test file may have recorded the same run meanwhile.
  try {
    renameSync(draft, stored);
  } catch (thrown) {
    if (!existsSync(stored)) throw thrown;
  }
}

/** The summary of `tableloop run` with these flags. Its `out` is a copy of the run, which the test may change. */
export async function sharedRun(flags) {
  const stored = join(inject("testFolder"), hash("sha1", flags));
  if (!existsSync(stored)) await record(flags, stored);
  const summary = JSON.parse(readFileSync(join(stored, "summary.json"), "utf8"));
  const out = newFolder();
  cpSync(join(stored, "run"), out, { recursive: true });
  return { ...summary, out, picture: summary.picture && join(out, relative(summary.out, summary.picture)) };
}
