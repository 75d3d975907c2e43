import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exportDataset } from "../../dist/harness/benchmarks/export/export.js";
import { score } from "../../dist/harness/benchmarks/score/score.js";
import { readSources } from "../../harness/benchmarks/export/sources.ts";
import { packageFile } from "../../sim/package-file.ts";
import { newFile, newFolder } from "../support/files.js";

function storedRun(settings) {
  const folder = newFolder();
  cpSync(packageFile("test/fixtures/run-v1"), folder, { recursive: true });
  const manifest = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
  Object.assign(manifest.settings, { planner: "oracle", grounding: "none", switching: "clock" }, settings);
  newFile("manifest.json", JSON.stringify(manifest), folder);
  return folder;
}

test.each(["decomposition", "lerobot"])(
  "the card of %s names the system and its oracle parts",
  async (kind) => {
    const out = newFolder();
    await exportDataset(kind, storedRun({ name: "demos 3", policy: "scripted" }), {
      out,
      imageSize: 16,
      workers: 1,
    });
    const [, making] = /```json\n(.*)\n```/s.exec(readFileSync(join(out, "README.md"), "utf8"));
    expect(JSON.parse(making).runs).toMatchObject([{ name: "demos 3", oracleParts: ["planner", "policy"] }]);
  },
);

test.each([
  ["verification", ["grounding"]],
  ["state-tracking", []],
])(
  "a module's score in %s has the oracle parts %j, since marks come from true state",
  async (kind, oracleParts) => {
    const verifier = newFile("yes.mjs", "export default () => ({ count: () => 1 });");
    const options = { verifier, frames: 2, out: newFolder() };
    expect(await score(kind, packageFile("test/fixtures/dataset-v1"), options)).toMatchObject({
      oracleParts,
    });
  },
);

test("a server with no name is not named by its address", () => {
  const { runs } = readSources([storedRun({ policy: "openpi://localhost:8000" })], {});
  expect(JSON.stringify(runs)).not.toContain("localhost");
});
