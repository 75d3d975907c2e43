// Kills a run again and again, for a test and a benchmark.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { packageFile } from "../../dist/sim/package-file.js";

const wholeLines = (out, path = join(out, "episodes.jsonl")) =>
  existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1) : [];

/** The share of kills that come while the run starts. The others come up to `SPREAD` after it has added a line. */
const EARLY = 0.3;
const SPREAD_MILLISECONDS = 150;

/** The program and the arguments of a run. */
export const runCommand = (flags, out) => [
  process.execPath,
  [packageFile("dist/harness/cli/main.js"), "run", ...flags, "--out", out],
];

/** Counts the kills that hit a running process, and the lines that were once written and are not there at the end. */
export async function runWithKills([program, args, options], out, kills, random) {
  const start = () => spawn(program, args, { ...options, stdio: "ignore" });
  const seen = new Set();
  let [hits, startUp] = [0, 1000];
  for (let i = 0; i < kills; i++) {
    const [child, began] = [start(), performance.now()];
    const ended = once(child, "close");
    if (random() < EARLY) await sleep(random() * startUp);
    else {
      while (wholeLines(out).length <= seen.size && child.exitCode === null) await sleep(10);
      startUp = performance.now() - began;
      await sleep(random() * SPREAD_MILLISECONDS);
    }
    child.kill("SIGKILL");
    const [, signal] = await ended;
    hits += Number(signal === "SIGKILL");
    for (const line of wholeLines(out)) seen.add(line);
  }
  const [code] = await once(start(), "close");
  const lines = wholeLines(out);
  const lost = [...seen].filter((line) => !lines.includes(line)).length;
  return { code, hits, beforeLast: seen.size, lost, results: lines.map((line) => JSON.parse(line)) };
}
