// How long LIBERO's usual evaluation takes behind a server that answers at once, and how long LIBERO itself takes for a sample of it.
// npm run bench -- libero STARTS plays fewer than 50 starts of each task.
import { availableParallelism } from "node:os";
import { sum } from "../../dist/results/statistics/basics.js";
import { CAMERAS, Reference } from "./libero/reference.js";
import { install } from "./peers/install.js";
import { withPolicyServer } from "./support/policy-server.js";
import { importedTasks } from "./support/subjects.js";
import { timedRun } from "./support/timed-run.js";

const SUITES = ["libero_spatial", "libero_object", "libero_goal", "libero_10"];
const [SIDE, CHUNK] = [256, 5];

/** The hand circles above the objects, and opens and closes. It solves nothing, so every episode takes its whole step limit. */
const commandAt = (step) => [
  0.4 * Math.cos(step / 10),
  0.4 * Math.sin(step / 10),
  0,
  0,
  0,
  0,
  step % 60 < 30 ? -1 : 1,
];
const chunkAt = (answer) => Array.from({ length: CHUNK }, (_, i) => commandAt(CHUNK * answer + i));

/** Seconds for one episode in LIBERO, with its reset. As in openpi's evaluation, both cameras draw at every step. */
async function timeInLibero(reference, task, steps) {
  await reference.open(task, { side: SIDE });
  const start = performance.now();
  await reference.begin(0, { cameras: CAMERAS });
  for (let step = 0; step < steps; step++) await reference.act([commandAt(step)], CAMERAS);
  return (performance.now() - start) / 1000;
}

const lineOf = ({ suite, episodes, steps, seconds, cpuSeconds, peakMegabytes, theirSeconds }) =>
  `${suite}: ${episodes} episodes of ${Math.round(steps / episodes)} steps in ${seconds.toFixed(0)} s, with ${(cpuSeconds / seconds).toFixed(2)} cores busy and ${peakMegabytes} MB. LIBERO takes ${theirSeconds.toFixed(0)} s for one, on one core`;

export async function measure(starts = 50) {
  const firstTasks = [];
  for (const suite of SUITES) firstTasks.push((await importedTasks(suite))[0]);
  const reference = new Reference(install("libero"));
  const suites = [];
  try {
    for (const [i, suite] of SUITES.entries()) {
      const options = { suite, seeds: `0..${starts - 1}`, preset: "libero", planner: undefined };
      const ours = await withPolicyServer({ chunkAt }, (policy) => timedRun({ ...options, policy }));
      const theirSeconds = await timeInLibero(
        reference,
        firstTasks[i],
        Math.round(ours.steps / ours.episodes),
      );
      suites.push({ suite, ...ours, theirSeconds });
      console.error(lineOf(suites[i]));
    }
  } finally {
    await reference.close();
  }
  return { cores: availableParallelism(), suites };
}

export function describe({ cores, suites }) {
  const total = (read) => sum(suites.map(read));
  const theirHours = total(({ episodes, theirSeconds }) => episodes * theirSeconds) / cores / 3600;
  return [
    ...suites.map(lineOf),
    `All ${total(({ episodes }) => episodes)} take ${(total(({ seconds }) => seconds) / 60).toFixed(1)} minutes on ${cores} cores. At its sample's rate, LIBERO would take ${theirHours.toFixed(1)} hours on as many`,
  ];
}
