// What solid links change and cost. `scripted` runs each built-in task with and without them.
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

async function run(scene) {
  const simulation = Simulation.start(scene);
  const start = process.cpuUsage();
  const oracles = createOracles(simulation);
  const { steps, success } = await rollout(
    simulation,
    createAgent(oracles.policy, new Orchestrator(oracles)),
  );
  const { user, system } = process.cpuUsage(start);
  simulation.free();
  const states = steps.map(({ robot, bodies }) => ({ robot, bodies }));
  return { states, success, milliseconds: (user + system) / 1000 };
}

/** Whether a link is within a millimetre of anything in one of these states. */
const touches = ({ world: spec }, states) =>
  states.some(({ robot, bodies }) => {
    const world = openWorld({
      ...spec,
      bodies: spec.bodies.map((body, i) => ({ ...body, pose: bodies[i] })),
    });
    const found = world.armOverlaps(robot.joints, 0.001).length > 0;
    world.free();
    return found;
  });

/** The argument takes every nth task. */
export async function measure(every = "1") {
  const result = { episodes: 0, steps: 0, solid: 0, ghost: 0, failed: [], changed: [], untouched: [] };
  for (const task of builtInTasks().filter((_, i) => i % Number(every) === 0)) {
    const scene = placeScene(task, SEED);
    const without = { ...scene, world: { ...scene.world, robot: withoutLinkSolids(scene.world.robot) } };
    // They take turns to go first, since the second finds its code compiled.
    const early = result.episodes++ % 2 === 0 && (await run(without));
    const solid = await run(scene);
    const ghost = early || (await run(without));
    if (!solid.success) result.failed.push(`${task.id}${ghost.success ? "" : " (also without)"}`);
    if (!isDeepStrictEqual(solid.states, ghost.states)) {
      result[touches(scene, ghost.states) ? "changed" : "untouched"].push(task.id);
      continue;
    }
    result.steps += solid.states.length - 1;
    result.solid += solid.milliseconds;
    result.ghost += ghost.milliseconds;
  }
  return result;
}

const listed = (ids) => `${ids.length} ${ids.join(", ")}`;

export const describe = ({ episodes, steps, solid, ghost, failed, changed, untouched }) => [
  `${episodes} episodes of scripted at seed ${SEED}`,
  `failed: ${listed(failed)}`,
  `changed, as a link would have touched something: ${listed(changed)}`,
  `changed, though no link would have: ${listed(untouched)}`,
  `CPU time of the other ${steps} steps: ${(solid / steps).toFixed(3)} ms each, and ${(ghost / steps).toFixed(3)} ms without solid links`,
];
