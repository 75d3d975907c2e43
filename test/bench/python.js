// What Python costs: its steps a second with two cameras beside a JavaScript module's, and the time of a reset.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Unprepared } from "./peers/unprepared.js";
import { inTemporaryFolder } from "./support/timed-run.js";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const PYTHON = path("../../.venv/bin/python");
const ROUNDS = 3;

const spread = (values) => {
  const sorted = values.toSorted((a, b) => a - b);
  return { median: sorted[sorted.length >> 1], least: sorted[0], most: sorted.at(-1) };
};

export async function measure() {
  if (!existsSync(PYTHON)) throw new Unprepared("this needs the Python packages that .ci/run puts in .venv");
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const { stdout } = await inTemporaryFolder((folder) =>
      promisify(execFile)(PYTHON, [path("support/python_speed.py"), join(folder, "runs")], {
        env: { ...process.env, PYTHONPATH: path("../../harness/python") },
      }),
    );
    rounds.push(JSON.parse(stdout));
  }
  const over = (read) => spread(rounds.map(read));
  const ways = ["step", "evaluate", "vector"];
  return {
    module: over((round) => round.module),
    ...Object.fromEntries(
      ways.map((way) => [
        way,
        { rate: over((round) => round[way]), share: over((round) => round[way] / round.module) },
      ]),
    ),
    resetSeconds: spread(rounds.flatMap((round) => round.resets)),
    makeSeconds: over((round) => round.make),
  };
}

const figure = ({ median, least, most }, digits) =>
  `${median.toFixed(digits)} (${least.toFixed(digits)} to ${most.toFixed(digits)})`;
const line = (name, { rate, share }) => `${name}: ${figure(rate, 0)}, ${figure(share, 2)} of the module's`;

export const describe = (result) => [
  "Control steps a second, with two 224 px cameras at every step:",
  `  A JavaScript module in one worker: ${figure(result.module, 0)}`,
  line("  env.step", result.step),
  line("  evaluate", result.evaluate),
  line("  make_vec on all cores", result.vector),
  `Seconds for make: ${figure(result.makeSeconds, 2)}`,
  `Seconds for a reset, over the smoke suite's tasks and the longest task: ${figure(result.resetSeconds, 3)}`,
];
