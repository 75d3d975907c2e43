// What Python costs: its steps a second with two cameras beside a JavaScript module's, and the time of a reset.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { pythonCommand } from "./support/subjects.js";
import { inTemporaryFolder } from "./support/timed-run.js";

const SIDES = { module: "JavaScript module", step: "env.step", evaluate: "evaluate", vector: "make_vec" };

const spread = (values) => {
  const sorted = values.toSorted((a, b) => a - b);
  return { median: sorted[sorted.length >> 1], least: sorted[0], most: sorted.at(-1) };
};

export async function measure() {
  const { stdout } = await inTemporaryFolder((folder) =>
    promisify(execFile)(...pythonCommand("python_speed.py", join(folder, "runs"))),
  );
  const { rounds, cores, makes, resets } = JSON.parse(stdout);
  const over = (read) => spread(rounds.map(read));
  const meanMilliseconds = (read) =>
    (1000 * rounds.reduce((sum, round) => sum + read(round), 0)) / rounds.length;
  const figuresOf = (side) => ({
    rate: over((round) => 1 / round[side].wall),
    share: over((round) => round.module.wall / round[side].wall),
    coresBusy: over(({ [side]: { node, python, wall } }) => (node + python) / wall),
    nodeMilliseconds: meanMilliseconds((round) => round[side].node),
    pythonMilliseconds: meanMilliseconds((round) => round[side].python),
  });
  return {
    ...Object.fromEntries(Object.keys(SIDES).map((side) => [side, figuresOf(side)])),
    cores,
    resetSeconds: spread(resets),
    makeSeconds: spread(makes),
  };
}

const figure = ({ median, least, most }, digits) =>
  `${median.toFixed(digits)} (${least.toFixed(digits)} to ${most.toFixed(digits)})`;
const line = (name, { rate, share, coresBusy, nodeMilliseconds, pythonMilliseconds }) =>
  `  ${name}: ${figure(rate, 0)}, ${figure(share, 2)} of the module's, with ${coresBusy.median.toFixed(2)} cores busy. ` +
  `CPU ms a step: ${nodeMilliseconds.toFixed(2)} in Node, ${pythonMilliseconds.toFixed(2)} in Python`;

export const describe = (result) => [
  `Control steps a second, with two 224 px cameras at every step. make_vec has ${result.cores} environments, and the others one:`,
  ...Object.entries(SIDES).map(([side, name]) => line(name, result[side])),
  `Seconds for make: ${figure(result.makeSeconds, 2)}`,
  `Seconds for a reset, over the smoke suite's tasks and the longest task: ${figure(result.resetSeconds, 3)}`,
];
