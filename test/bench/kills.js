// Runs that are killed at 50 random moments and resumed each time, beside ones that are left alone. npm run bench -- kills PART does one.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { replay } from "../../dist/harness/index.js";
import { readResults } from "../../dist/results/store/run-folder.js";
import { digestOfRun } from "../../dist/results/summary.js";
import { randomStream } from "../../dist/scenes/random.js";
import { runCommand, runWithKills } from "../support/kills.js";
import { chosenFrom, importedTasks, pythonCommand } from "./support/subjects.js";
import { inTemporaryFolder, seeds } from "./support/timed-run.js";

const KILLS = 50;

/** Each gives the command that runs into a folder. */
const PARTS = {
  rapier: (out) => runCommand(["--seeds", seeds(25)], out),
  async mujoco(out) {
    const [task] = await importedTasks("libero_object");
    return runCommand(["--task", task, "--policy", "scripted", "--seeds", "0..49", "--workers", "1"], out);
  },
  python: (out) =>
    pythonCommand("python_run.py", JSON.stringify({ seeds: seeds(25), max_steps: 40, name: "killed", out })),
};

const killAndCompare = (commandFor) =>
  inTemporaryFolder(async (folder) => {
    const [calm, killed] = ["calm", "killed"].map((name) => join(folder, name));
    await promisify(execFile)(...(await commandFor(calm)));
    const random = randomStream("kills", 0, "bench");
    const { hits, lost, results } = await runWithKills(await commandFor(killed), killed, KILLS, random);
    return {
      kills: hits,
      episodes: readResults(calm).length,
      lines: results.length,
      lost,
      sameDigest: digestOfRun(results) === digestOfRun(readResults(calm)),
      replays: !(await replay(killed)).divergence,
    };
  });

export async function measure(only) {
  const parts = [];
  for (const [part, commandFor] of chosenFrom(PARTS, only))
    parts.push({ part, ...(await killAndCompare(commandFor)) });
  return { parts };
}

export const describe = ({ parts }) =>
  parts.map(
    ({ part, kills, episodes, lines, lost, sameDigest, replays }) =>
      `${part}, after ${kills} kills: ${lines} lines for ${episodes} episodes, ${lost} lost, ${sameDigest ? "the same" : "ANOTHER"} digest, and the records ${replays ? "replay" : "DO NOT replay"}`,
  );
