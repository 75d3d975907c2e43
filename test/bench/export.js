// Time and peak memory of `export subtask-states` with two workers, for 1,000 frames and for ten times as many.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { run } from "../../dist/harness/index.js";

const FRAMES = [1000, 10_000];
const RUN = { suite: "all", policy: "scripted", grounding: "sloppy", seeds: "10000..10011" };

/** In a process of its own, so that the peak is this export's alone. */
function timedExport(folder, frames, out) {
  const options = { out, frames, imageSize: 224, workers: 2, tags: "all" };
  const script = `import(process.argv[1]).then(async ({ exportDataset }) => {
    const { rows } = await exportDataset("subtask-states", ...JSON.parse(process.argv[2]));
    console.log(JSON.stringify({ rows, seconds: process.uptime(), peakMegabytes: process.resourceUsage().maxRSS / 1000 }));
  })`;
  const library = import.meta.resolve("../../dist/harness/index.js");
  return JSON.parse(
    execFileSync(process.execPath, ["-e", script, library, JSON.stringify([folder, options])]),
  );
}

/** `folder` keeps the run, which takes much longer than the exports. */
export async function measure(folder) {
  const work = mkdtempSync(join(tmpdir(), "tableloop-"));
  try {
    const { out, episodes } = await run({ ...RUN, out: folder ?? join(work, "run") });
    return { episodes, exports: FRAMES.map((frames) => timedExport(out, frames, join(work, `${frames}`))) };
  } finally {
    rmSync(work, { recursive: true });
  }
}

export const describe = ({ episodes, exports }) =>
  exports.map(
    ({ rows, seconds, peakMegabytes }) =>
      `${rows} frames of two cameras at 224 px, from ${episodes} episodes: ${seconds.toFixed(0)} s, ${peakMegabytes.toFixed(0)} MB at the peak`,
  );
