// What solid links change and cost. `scripted` runs each task, and its actions are then played with and without them.
import { isDeepStrictEqual } from "node:util";
import { createAgent } from "../../dist/policies/agent.js";
import { createOracles } from "../../dist/policies/oracle/index.js";
import { Orchestrator } from "../../dist/policies/orchestrator.js";
import { rollout } from "../../dist/policies/rollout.js";
import { placeScene } from "../../dist/scenes/placement/place.js";
import { Simulation } from "../../dist/scenes/simulation.js";
import { builtInTasks } from "../../dist/scenes/task/built-in.js";
import { openWorld } from "../../dist/sim/open-world.js";
import { withoutLinkSolids } from "../../dist/sim/robot/arm-parts.js";

const SEED = 0;

function play(spec, { actionSpace, steps }) {
  const world = openWorld(spec);
  const start = process.cpuUsage();
  const states = steps.flatMap(({ action }) => {
    if (action) world.step(actionSpace, action);
    return world.state;
  });
  const { user, system } = process.cpuUsage(start);
  world.free();
  return { states, milliseconds: (user + system) / 1000 };
}

/** The argument takes every nth built-in task. */
export async function measure(every = "1") {
  const result = { episodes: 0, steps: 0, solid: 0, ghost: 0, failed: [], changed: [] };
  for (const task of builtInTasks().filter((_, i) => i % Number(every) === 0)) {
    const scene = placeScene(task, SEED);
    const simulation = Simulation.start(scene);
    const oracles = createOracles(simulation);
    const episode = await rollout(simulation, createAgent(oracles.policy, new Orchestrator(oracles)));
    simulation.free();
    const ghost = play({ ...scene.world, robot: withoutLinkSolids(scene.world.robot) }, episode);
    const solid = play(scene.world, episode);
    result.episodes++;
    result.steps += episode.steps.length - 1;
    result.solid += solid.milliseconds;
    result.ghost += ghost.milliseconds;
    if (!episode.success) result.failed.push(task.id);
    if (!isDeepStrictEqual(solid.states, ghost.states)) result.changed.push(task.id);
  }
  return result;
}

export const describe = ({ episodes, steps, solid, ghost, failed, changed }) => [
  `${episodes} episodes of scripted at seed ${SEED}, ${steps} steps`,
  `failed: ${failed.join(", ") || "none"}`,
  `changed by solid links: ${changed.join(", ") || "none"}`,
  `CPU time of a physics step: ${(solid / steps).toFixed(3)} ms, and ${(ghost / steps).toFixed(3)} ms without solid links`,
];
