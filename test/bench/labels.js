// Checks `in` and `on` by a second method, on the states that a good and two sloppy policies leave.

import { once } from "node:events";
import { availableParallelism } from "node:os";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { createAgent } from "../../dist/policies/agent.js";
import { createOracles } from "../../dist/policies/oracle/index.js";
import { Orchestrator } from "../../dist/policies/orchestrator.js";
import { rollout } from "../../dist/policies/rollout.js";
import { savePicture } from "../../dist/results/pictures/canvas.js";
import { sum } from "../../dist/results/statistics/basics.js";
import { placeScene } from "../../dist/scenes/placement/place.js";
import { between, randomStream } from "../../dist/scenes/random.js";
import { holderOf } from "../../dist/scenes/scene.js";
import { Simulation } from "../../dist/scenes/simulation.js";
import { builtInTasks } from "../../dist/scenes/task/built-in.js";
import { calibrate, cameraLookingAt, square } from "../../dist/sim/camera.js";
import { openWorld } from "../../dist/sim/open-world.js";
import { add, at, compose, fromRotationVector, length, scale, subtract } from "../../dist/sim/pose.js";
import { Rasteriser } from "../../dist/sim/render/raster/rasteriser.js";

/** How far the policy misplaces objects, in metres. The larger errors leave many on rims and edges. */
const ERRORS = [0, 0.04, 0.08];
const MAX_SUBGOALS = 4;
const STEPS_PER_SUBGOAL = 110;
const STILL = [0, 0, 0, 0, 0, 0, 0];
const LIFT = 0.3;
const SLIPPERY = 0.05;
/** What a destination bears sinks by less than this when all else is taken away. */
const SAG = 0.01;
/** What has not left a container has fallen by less than this. */
const SPILL = 0.15;
const TILTS = [
  [0.25, 0, 0],
  [-0.25, 0, 0],
  [0, 0.25, 0],
  [0, -0.25, 0],
];

/**
 * The second method uses no region and no list of what rests on what. It holds the destination up in the air, beside the table,
 * and sees how far the object falls. `removed` are the bodies that are taken away first.
 */
function fallOf({ scene, trueState }, body, held, removed, tilt) {
  const pivot = trueState.bodies[held].position;
  const bodies = scene.world.bodies.map((spec, i) => ({
    ...spec,
    joint: undefined,
    mass: i === held ? null : (spec.mass ?? 1),
    friction: tilt ? SLIPPERY : spec.friction,
    pose: compose(
      at([0, removed(i) ? 6 : 3, LIFT], fromRotationVector(tilt ?? [0, 0, 0])),
      compose(at(scale(pivot, -1)), trueState.bodies[i]),
    ),
  }));
  const world = openWorld({ ...scene.world, bodies });
  for (let step = 0; step < 12; step++) world.step("ee_delta", STILL);
  const fall = bodies[body].pose.position[2] - world.state.bodies[body].position[2];
  world.free();
  return fall;
}

/**
 * What is `on` a top face stays at its height with all else gone. A plate or a container keeps its other contents, and
 * loses its furniture and what the hand holds. What it bears then stays at its height, and what is `in` it stays in when
 * tilted, as what lies on the rim does not.
 */
function comesAlong(simulation, body, { relation, destination }) {
  const { objects, world } = simulation.scene;
  const { body: base, surface } = objects[destination];
  const holder = holderOf(objects[destination]);
  if (relation === "on" && !surface)
    return fallOf(simulation, body, base, (i) => i !== body && i !== base) < SAG;
  const inHand = (i) => simulation.trueState.contacts.every((touched) => touched.includes(i));
  const removed = (i) => i !== holder && (i === base || world.bodies[i].joint || inHand(i));
  return (
    fallOf(simulation, body, holder, removed) < SAG &&
    (relation === "on" || TILTS.every((tilt) => fallOf(simulation, body, holder, removed, tilt) < SPILL))
  );
}

/** Draws the object from near, for a person to judge. */
async function picture({ scene, trueState }, body, name) {
  const { position } = trueState.bodies[body];
  const camera = calibrate(
    { mount: "world", pose: cameraLookingAt(add(position, [0.3, 0.15, 0.22]), position), fov: 0.7 },
    undefined,
    square(300),
  );
  const { width, height, rgb } = new Rasteriser(scene.world).render(trueState, camera);
  await savePicture({ width, height, data: rgb }, `runs/labels/${name}.png`);
}

/** A scripted hand that, about to let go, first rises and moves aside by up to `error`. */
function misplacing(oracles, random, error) {
  let slip = [];
  const act = (observation) => {
    const [action] = slip.length > 0 ? [slip.shift()] : oracles.policy.act(observation);
    if (error > 0 && observation.robot.grasping && action[6] < 0 && !action.planned) {
      const shift = [between(random, -error, error) / 8, between(random, -error, error) / 8];
      slip = [
        ...Array(4).fill([0, 0, 0.015, 0, 0, 0, 1]),
        ...Array(8).fill([...shift, 0, 0, 0, 0, 1]),
        ...Array(2).fill([0, 0, -0.015, 0, 0, 0, 1]),
        ...Array(2).fill(Object.assign([0, 0, 0, 0, 0, 0, -1], { planned: true })),
      ];
      return [slip.shift()];
    }
    return [action];
  };
  return createAgent({ actionSpace: "ee_delta", act }, new Orchestrator(oracles));
}

/** Compares the two methods on the object that was just handled, once it lies still and untouched. */
async function compare(simulation, seen, tally) {
  const { scene, world, trueState } = simulation;
  for (const [index, goal] of scene.goals.entries()) {
    // Lifting cannot tell one cell of a carton from another.
    if (!["in", "on"].includes(goal.relation) || goal.destination === "table" || goal.part) continue;
    for (const { object, holds, reason, margin } of simulation.statuses(index)) {
      const { body } = scene.objects[object];
      const key = `${object} ${goal.destination}`;
      const { linear, angular } = world.velocity(body);
      const settled =
        length(linear) < 0.002 &&
        length(angular) < 0.05 &&
        holds.streak === 0 &&
        !trueState.contacts.flat().includes(body);
      if (!settled || length(subtract(trueState.bodies[body].position, seen.get(key) ?? [9, 9, 9])) < 0.01)
        continue;
      seen.set(key, trueState.bodies[body].position);
      tally.states++;
      tally.labelledTrue += holds.value;
      if (comesAlong(simulation, body, goal) === holds.value) continue;
      const name = `${scene.task}-${tally.states}`;
      tally.disagreements.push({
        picture: `runs/labels/${name}.png`,
        task: scene.task,
        goal: goal.sentence,
        label: holds.value,
        reason,
        margin: Number(margin.toFixed(4)),
      });
      await picture(simulation, body, name);
    }
  }
}

async function measureTask(task, seed) {
  const tally = { states: 0, labelledTrue: 0, disagreements: [] };
  const scene = placeScene(task, seed);
  for (const error of ERRORS) {
    const simulation = Simulation.start(scene);
    const agent = misplacing(createOracles(simulation), randomStream(task.id, seed, "slips"), error);
    const seen = new Map();
    const step = async (observation) => {
      if (observation.step % 5 === 0) await compare(simulation, seen, tally);
      return agent.step(observation);
    };
    await rollout(
      simulation,
      { ...agent, step },
      undefined,
      STEPS_PER_SUBGOAL * Math.min(MAX_SUBGOALS, scene.goals.length),
    );
    simulation.free();
  }
  return tally;
}

if (!isMainThread)
  parentPort.on("message", async (task) => parentPort.postMessage(await measureTask(task, workerData)));

/** Each core takes the next task when it is free. */
export async function measure(seed = "0") {
  const tasks = builtInTasks();
  const queue = tasks.entries();
  const tallies = [];
  const work = async () => {
    const worker = new Worker(new URL(import.meta.url), { workerData: Number(seed) });
    for (const [i, task] of queue) {
      worker.postMessage(task);
      [tallies[i]] = await once(worker, "message");
      console.error(`${i + 1}/${tasks.length} ${task.id}: ${tallies[i].states} states`);
    }
    await worker.terminate();
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return {
    states: sum(tallies.map(({ states }) => states)),
    labelledTrue: sum(tallies.map(({ labelledTrue }) => labelledTrue)),
    disagreements: tallies.flatMap(({ disagreements }) => disagreements),
  };
}

export const describe = ({ states, labelledTrue, disagreements }) => [
  ...disagreements.map((entry) => JSON.stringify(entry)),
  `${states} settled states, ${labelledTrue} labelled true. The second method agrees on ${(100 - (100 * disagreements.length) / states).toFixed(2)}%.`,
];
