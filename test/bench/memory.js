// Resident memory of a whole process with one worker, over about 1,000 episodes of the shipped policy.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { run } from "../../dist/harness/index.js";

const BLOCK = 200;

export async function measure() {
  const out = mkdtempSync(join(tmpdir(), "tableloop-"));
  const peaks = [];
  const onProgress = (done) => {
    const block = Math.floor(Math.max(0, done - 3) / BLOCK);
    peaks[block] = Math.max(peaks[block] ?? 0, Math.round(process.memoryUsage.rss() / 1e6));
  };
  try {
    const { episodes } = await run({ suite: "smoke", seeds: "0..166", workers: 1, out }, { onProgress });
    return { episodes, peakMegabytes: peaks };
  } finally {
    rmSync(out, { recursive: true });
  }
}

export const describe = ({ episodes, peakMegabytes }) => [
  `Peak resident MB with one worker, for each ${BLOCK} of ${episodes} episodes: ${peakMegabytes.join(", ")}`,
];
