// Control steps a second in one thread: physics, goal checks, the oracle agent, and for one figure both cameras.
import { fileURLToPath } from "node:url";
import { createAgent } from "../../dist/policies/agent.js";
import { createOracles } from "../../dist/policies/oracle/index.js";
import { Orchestrator } from "../../dist/policies/orchestrator.js";
import { defaultStepLimit, rollout } from "../../dist/policies/rollout.js";
import { placeScene } from "../../dist/scenes/placement/place.js";
import { Simulation } from "../../dist/scenes/simulation.js";
import { readTasks } from "../../dist/scenes/task/library.js";
import { Rasteriser } from "../../dist/sim/render/raster/rasteriser.js";

const WARM_UP_EPISODES = 4;
const EPISODES = 11;
const CASES = { state: [], cameras: ["main", "wrist"] };

async function stepsPerSecond(scene, cameras) {
  const start = performance.now();
  const simulation = Simulation.start(scene);
  const oracles = createOracles(simulation);
  const act = async (observation) => {
    for (const camera of cameras) await observation.image(camera, 224);
    return oracles.policy.act(observation);
  };
  const agent = createAgent({ actionSpace: "ee_delta", act }, new Orchestrator(oracles));
  const { steps } = await rollout(
    simulation,
    agent,
    new Rasteriser(scene.world),
    defaultStepLimit(scene, 20),
  );
  simulation.free();
  return (1000 * (steps.length - 1)) / (performance.now() - start);
}

export async function measure() {
  const [task] = readTasks(fileURLToPath(new URL("eight-objects.yaml", import.meta.url)));
  const rates = { state: [], cameras: [] };
  for (let seed = 0; seed < WARM_UP_EPISODES + EPISODES; seed++) {
    const scene = placeScene(task, seed);
    for (const [name, cameras] of Object.entries(CASES))
      rates[name].push(await stepsPerSecond(scene, cameras));
  }
  const spread = (all) => {
    const sorted = all
      .slice(WARM_UP_EPISODES)
      .map(Math.round)
      .sort((a, b) => a - b);
    return { median: sorted[(EPISODES - 1) / 2], least: sorted[0], most: sorted.at(-1) };
  };
  return { stepsPerSecond: { state: spread(rates.state), cameras: spread(rates.cameras) } };
}

export function describe({ stepsPerSecond: { state, cameras } }) {
  const line = (label, { median, least, most }) =>
    `  ${label.padEnd(36)}${String(median).padStart(5)}  (${least} to ${most})`;
  return [
    `Control steps a second, one worker, 8 objects. Median and range of ${EPISODES} episodes:`,
    line("no cameras", state),
    line("two 224 px cameras at every step", cameras),
  ];
}
