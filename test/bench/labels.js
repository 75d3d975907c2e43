// Checks `in` and `on` by a second method, on the states that a good and two sloppy policies leave.
import { createAgent } from "../../dist/policies/agent.js";
import { createOracles } from "../../dist/policies/oracle/index.js";
import { Orchestrator } from "../../dist/policies/orchestrator.js";
import { rollout } from "../../dist/policies/rollout.js";
import { placeScene } from "../../dist/scenes/placement/place.js";
import { between, randomStream } from "../../dist/scenes/random.js";
import { Simulation } from "../../dist/scenes/simulation.js";
import { builtInTasks } from "../../dist/scenes/task/library.js";
import { World } from "../../dist/sim/physics/world.js";
import { add, length, subtract } from "../../dist/sim/pose.js";

const SEED = Number(process.env.SEED ?? 0);
/** How far the policy misplaces things, in metres. The larger errors leave many on rims and edges. */
const ERRORS = [0, 0.04, 0.08];
const MAX_SUBGOALS = 4;
const STEPS_PER_SUBGOAL = 110;
const STILL = [0, 0, 0, 0, 0, 0, 0];
const LIFT = 0.3;

/**
 * The second method uses no region and no contact list. It holds the destination up in the air, with nothing under the
 * rest, and sees whether the thing stays with it. `removed` are the bodies that are taken away first.
 */
function comesAlong({ scene, moment }, body, held, removed) {
  const bodies = scene.world.bodies.map((spec, i) => ({
    ...spec,
    joint: undefined,
    mass: held.includes(i) ? null : (spec.mass ?? 1),
    // Beside the table, and so clear of the robot.
    pose: { ...moment.bodies[i], position: add(moment.bodies[i].position, [0, removed(i) ? 6 : 3, LIFT]) },
  }));
  const world = World.create({ ...scene.world, bodies });
  for (let step = 0; step < 8; step++) world.step("ee_delta", STILL);
  const fall = bodies[body].pose.position[2] - world.state.bodies[body].position[2];
  world.free();
  return fall < 0.02;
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

/** Compares the two methods on the thing that was just handled, once it lies still and untouched. */
function compare(simulation, seen, tally) {
  const { scene, world, moment } = simulation;
  scene.goals.forEach((goal, index) => {
    if (!["in", "on"].includes(goal.relation) || goal.destination === "table") return;
    const { holder, base, surface } = scene.things[goal.destination];
    for (const { thing, holds, reason, margin } of simulation.standings(index)) {
      const { body } = scene.things[thing];
      const key = `${thing} ${goal.destination} ${goal.part}`;
      const { linear, angular } = world.velocity(body);
      const settled =
        length(linear) < 0.002 &&
        length(angular) < 0.05 &&
        holds.streak === 0 &&
        !moment.contacts.flat().includes(body);
      if (!settled || length(subtract(moment.bodies[body].position, seen.get(key) ?? [9, 9, 9])) < 0.01)
        continue;
      seen.set(key, moment.bodies[body].position);
      const direct = goal.relation === "on" && !surface;
      const held = [goal.relation === "in" ? holder : base];
      const carried = comesAlong(
        simulation,
        body,
        held,
        (i) => i !== body && !held.includes(i) && (direct || i === base || scene.world.bodies[i].joint),
      );
      tally.states++;
      tally.labelledTrue += holds.value;
      if (carried !== holds.value)
        tally.disagreements.push({
          task: scene.task,
          step: world.steps,
          goal: goal.sentence,
          label: holds.value,
          reason,
          margin: Number(margin.toFixed(4)),
          error: tally.error,
        });
    }
  });
}

export async function measure() {
  const tally = { states: 0, labelledTrue: 0, disagreements: [] };
  for (const task of builtInTasks()) {
    const scene = placeScene(task, SEED);
    for (const error of ERRORS) {
      const simulation = Simulation.start(scene);
      const agent = misplacing(createOracles(simulation), randomStream(task.id, SEED, "slips"), error);
      const seen = new Map();
      const step = (observation) => {
        if (observation.step % 5 === 0) compare(simulation, seen, Object.assign(tally, { error }));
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
  }
  return tally;
}

export const describe = ({ states, labelledTrue, disagreements }) => [
  ...disagreements.map((entry) => JSON.stringify(entry)),
  `${states} settled states, ${labelledTrue} labelled true. The second method agrees on ${(100 - (100 * disagreements.length) / states).toFixed(2)}%.`,
];
