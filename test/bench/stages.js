// Where a worker's time goes, from a CPU profile of its own episode function, run in this thread on the whole suite.
// npm run bench -- stages FILE.cpuprofile also saves the profile.
import { writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { jobOf } from "../../dist/harness/run/setup/job.js";
import { newHeartbeat } from "../../dist/harness/workers/heartbeat.js";
import { withHostPort } from "../../dist/harness/workers/host.js";
import { Model } from "../../dist/policies/onnx/model.js";
import { builtInTasks } from "../../dist/scenes/task/built-in.js";
import { expectEpisodes } from "../../dist/sim/job-length.js";

// As in a worker of any long run. It must be said before Rapier is loaded.
expectEpisodes(Number.POSITIVE_INFINITY);
const { episode } = await import("../../dist/harness/workers/episode.js");

const WARM_UP_EPISODES = 20;

/** A sample belongs to the first stage that matches any "file function" on its stack. */
const STAGES = {
  "Placing objects": /placement\/place\.js placeScene$/,
  "Building the world and the renderer": /simulation\.js start$|rasteriser\.js Rasteriser$/,
  Rendering: /sim\/render\//,
  Physics: /sim\/world\.js step$/,
  "Goal checks": /scenes\/simulation\.js step$/,
  Inference: /onnxruntime|onnx\/model\.js/,
  "Planner, grounding and prompts": /dist\/policies\//,
  "Events and the record": /dist\/results\//,
  "Garbage collection": /\(garbage collector\)/,
  Other: /\(root\)/,
};

function sharesOf({ nodes, samples, timeDeltas }) {
  const patterns = Object.values(STAGES);
  const ranks = new Map();
  // A node comes after its parent, which has left its own rank for it.
  for (const { id, callFrame, children = [] } of nodes) {
    const own = patterns.findIndex((pattern) => pattern.test(`${callFrame.url} ${callFrame.functionName}`));
    const rank = Math.min(ranks.get(id) ?? Infinity, own < 0 ? Infinity : own);
    for (const each of [id, ...children]) ranks.set(each, rank);
  }
  const times = patterns.map(() => 0);
  for (const [i, id] of samples.entries()) times[ranks.get(id)] += timeDeltas[i];
  const total = times.reduce((a, b) => a + b);
  return Object.fromEntries(Object.keys(STAGES).map((name, i) => [name, times[i] / total]));
}

export async function measure(file) {
  const job = await jobOf({ planner: "oracle" });
  const { path } = job.system.policy;
  job.model = { path, provider: "cpu", contract: (await Model.open(path, "cpu")).contract };
  const play = async (tasks, seed) => {
    let steps = 0;
    for (const task of tasks) {
      const input = { job, task, seed, perturbation: "none", heartbeat: newHeartbeat() };
      steps += (await withHostPort({}, (port) => episode({ ...input, port }))).result.steps;
    }
    return steps;
  };
  await play(builtInTasks().slice(0, WARM_UP_EPISODES), 0);
  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.start");
  const steps = await play(builtInTasks(), 10_000);
  const { profile } = await session.post("Profiler.stop");
  if (file) writeFileSync(file, JSON.stringify(profile));
  return {
    millisecondsPerStep: (profile.endTime - profile.startTime) / 1000 / steps,
    shares: sharesOf(profile),
  };
}

export const describe = ({ millisecondsPerStep, shares }) => [
  `The whole suite with the shipped policy, under the profiler: ${millisecondsPerStep.toFixed(2)} ms a step`,
  ...Object.entries(shares).map(([name, share]) => `  ${name.padEnd(38)}${(100 * share).toFixed(0)}%`),
];
