// Time and peak memory of a whole process with one worker, at ten times the size. npm run bench -- growth PART does one of `AXES`.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chosenFrom, importedTasks } from "./support/subjects.js";
import { inTemporaryFolder, seeds, timedEvaluate, timedRun } from "./support/timed-run.js";

const WATCHER = fileURLToPath(new URL("support/watcher.mjs", import.meta.url));

function withObjects(count, folder) {
  const task = join(folder, "task.yaml");
  const objects = {
    apple: { kind: "apple" },
    bowl: { kind: "bowl" },
    cubes: { kind: "cube", count: count - 2 },
  };
  const goals = [{ put: "apple", in: "bowl" }];
  writeFileSync(
    task,
    JSON.stringify({ id: "crowd", instruction: "Put the apple in the bowl.", objects, goals }),
  );
  return { task, seeds: seeds(100) };
}

function withPixels(pixels) {
  process.env.IMAGE_SIDE = String(Math.round(Math.sqrt(pixels)));
  return { task: "cube-in-bowl", policy: WATCHER, seeds: seeds(10) };
}

const smokeEpisodes = (count) => ({ suite: "smoke", seeds: seeds(count / 6) });
const idleFor = (maxSteps) => ({ seeds: 0, policy: "idle", planner: undefined, maxSteps });
const firstImported = async () => (await importedTasks("libero_object"))[0];

const AXES = {
  objects: { base: 3, options: withObjects },
  episodes: { base: 102, options: smokeEpisodes },
  pixels: { base: 224 * 224, options: withPixels },
  steps: { base: 5000, options: (steps) => ({ ...idleFor(steps), task: "sort-three" }) },
  "mujoco-episodes": {
    base: 5,
    options: async (count) => ({ task: await firstImported(), policy: "scripted", seeds: `0..${count - 1}` }),
  },
  "mujoco-steps": {
    base: 5000,
    options: async (steps) => ({ ...idleFor(steps), task: await firstImported() }),
  },
  "python-episodes": {
    base: 30,
    run: timedEvaluate,
    options: (count) => ({ ...smokeEpisodes(count), max_steps: 100 }),
  },
};

export const measure = (only) =>
  inTemporaryFolder(async (folder) => {
    const runs = [];
    for (const [axis, { base, options, run = timedRun }] of chosenFrom(AXES, only)) {
      for (const size of [base, 10 * base])
        runs.push({ axis, size, ...(await run({ ...(await options(size, folder)), workers: 1 })) });
    }
    return { runs };
  });

export const describe = ({ runs }) =>
  runs.map(
    ({ axis, size, seconds, stepsPerSecond, peakMegabytes }) =>
      `${size} ${axis}: ${seconds.toFixed(1)} s, ${(1000 / stepsPerSecond).toFixed(2)} ms a step, ${peakMegabytes} MB`,
  );
