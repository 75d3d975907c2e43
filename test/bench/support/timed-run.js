// Times one run in a process of its own, from its start to its end.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { pythonCommand } from "./subjects.js";

const CHILD = `
  import { run } from ${JSON.stringify(new URL("../../../dist/harness/index.js", import.meta.url))};
  const { episodes, errors, meanSteps, messages } = await run(JSON.parse(process.argv[1]));
  if (errors > 0) throw new Error(messages[0].message);
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  console.log(JSON.stringify({
    episodes,
    steps: Math.round(episodes * meanSteps),
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    peakMegabytes: Math.round(maxRSS * 1024 / 1e6),
  }));`;

export async function inTemporaryFolder(use) {
  const folder = mkdtempSync(join(tmpdir(), "tableloop-"));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function timed(program, args, options) {
  const start = performance.now();
  const { stdout } = await promisify(execFile)(program, args, options);
  return { stdout, seconds: (performance.now() - start) / 1000 };
}

export const timedNode = (args) => timed(process.execPath, args);

const timedInFolder = (commandFor) =>
  inTemporaryFolder(async (out) => {
    const { stdout, seconds } = await timed(...commandFor(out));
    const result = JSON.parse(stdout);
    return { ...result, seconds, stepsPerSecond: result.steps / seconds };
  });

/** The oracles draw the marks, so that the time is the simulator's and the policy's. */
export const timedRun = (options) =>
  timedInFolder((out) => [
    process.execPath,
    ["--input-type=module", "--eval", CHILD, JSON.stringify({ planner: "oracle", ...options, out })],
  ]);

/** Through Python's `evaluate`. Its memory is the sum of Python's peak and Node's. */
export const timedEvaluate = (options) =>
  timedInFolder((out) => pythonCommand("python_run.py", JSON.stringify({ ...options, out })));

/** Report seeds, from the first. */
export const seeds = (count) => `10000..${9999 + count}`;
