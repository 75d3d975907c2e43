// Checks that one task, at one seed, can be placed, starts at rest and unsolved, and needs all its goals.

import { createAgent } from "../../policies/agent.ts";
import { createOracles } from "../../policies/oracle/index.ts";
import { Orchestrator } from "../../policies/orchestrator.ts";
import type { Switching } from "../../policies/parts.ts";
import { rollout } from "../../policies/rollout.ts";
import { causeOf } from "../../results/cause.ts";
import { hasSpot } from "../../scenes/goals/custom/answers.ts";
import { loadGoalModules } from "../../scenes/goals/custom/modules.ts";
import { verbOf } from "../../scenes/goals/verbs/index.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { graspedBody } from "../../scenes/places.ts";
import type { Scene } from "../../scenes/scene.ts";
import { Simulation } from "../../scenes/simulation.ts";
import type { Task } from "../../scenes/task/task.ts";
import { InputError } from "../../sim/errors.ts";
import { loadEngines } from "../../sim/mujoco/mujoco.ts";
import { length, subtract } from "../../sim/pose.ts";

export interface CheckFailure {
  /** `places` covers reach, overlap and that goal objects are visible. */
  check: "places" | "starts-undone" | "rests" | "idle" | "scripted" | "needs-every-goal";
  cause: string;
}

const IDLE_STEPS = 40;
const REST_TOLERANCE = 0.001;

/** Holds the arm still in a fork of the simulation. A scene at rest does not change, so a short wait is enough. */
function afterIdling(simulation: Simulation): { solved: boolean; moved?: string } {
  const copy = simulation.fork();
  for (let step = 0; step < IDLE_STEPS; step++) copy.step("ee_delta", [0, 0, 0, 0, 0, 0, 0]);
  const shifted = (_: unknown, i: number): boolean =>
    length(subtract(copy.trueState.bodies[i].position, simulation.trueState.bodies[i].position)) >
    REST_TOLERANCE;
  const result = { solved: copy.allAchieved, moved: simulation.scene.world.bodies.find(shifted)?.name };
  copy.free();
  return result;
}

function checkStart(simulation: Simulation): CheckFailure | undefined {
  // A goal to close something may hold at the start: a drawer can start shut and have to end shut.
  const given = simulation.scene.goals.find(
    (goal, i) => !verbOf(goal).shuts && simulation.trueState.verdicts[i].achieved,
  );
  // One of an imported task's predicates may only have to stay true, as a stove has to stay on.
  if (given && !given.predicate)
    return { check: "starts-undone", cause: `"${given.sentence}" is achieved at the start` };
  const { solved, moved } = afterIdling(simulation);
  if (moved) return { check: "rests", cause: `"${moved}" moves by itself` };
  return solved ? { check: "idle", cause: "standing still solves it" } : undefined;
}

async function checkSolution(simulation: Simulation): Promise<CheckFailure | undefined> {
  const { scene, world } = simulation;
  const unguided = scene.goals.find((goal) => goal.verb === "custom" && !hasSpot(goal));
  if (unguided)
    return {
      check: "scripted",
      cause: `scripted cannot "${unguided.sentence}", as its module exports no "spot"`,
    };
  const oracles = createOracles(simulation);
  const untried = new Set<number>();
  let sentences: string[] = [];
  let solvedShort = false;
  const carried = new Map<string, Set<number>>();
  // Retrying one of several identical subgoals can move a second object, which also completes the next subgoal.
  const undone = (index: number): boolean =>
    (carried.get(sentences[index])?.size ?? 0) <
    sentences.filter((other) => other === sentences[index]).length;
  const switching: Switching = {
    async decide(situation) {
      const { plan, observation } = situation;
      if (observation.step === 0) for (const i of plan.keys()) untried.add(i);
      sentences = plan.map(({ sentence }) => sentence);
      const decision = await oracles.switching.decide(situation);
      if (untried.delete(decision.index) && decision.index === plan.length - 1)
        solvedShort = undone(decision.index) && afterIdling(simulation).solved;
      const [held, sentence] = [graspedBody(world), sentences[decision.index]];
      if (held !== undefined) carried.set(sentence, (carried.get(sentence) ?? new Set<number>()).add(held));
      return decision;
    },
  };
  const agent = createAgent(oracles.policy, new Orchestrator({ ...oracles, switching }));
  const trajectory = await rollout(simulation, agent);
  const cause = causeOf({ ...trajectory, scene, controlHz: world.controlHz });
  if (cause) {
    const { verdicts } = simulation.trueState;
    const unmet = verdicts.findIndex(({ achieved }) => !achieved);
    const detail = unmet < 0 ? "" : `, with "${scene.goals[unmet].sentence}" ${verdicts[unmet].reason}`;
    return { check: "scripted", cause: `scripted fails: ${cause.type} at step ${cause.step}${detail}` };
  }
  const [spared] = solvedShort ? [sentences.length - 1] : [...untried].filter(undone);
  return spared === undefined
    ? undefined
    : { check: "needs-every-goal", cause: `it is solved without the step "${sentences[spared]}"` };
}

/** Returns the first check that fails, or undefined if all pass. */
export async function checkEpisode(task: Task, seed: number): Promise<CheckFailure | undefined> {
  await loadEngines([task]);
  await loadGoalModules([task]);
  let scene: Scene;
  try {
    scene = placeScene(task, seed);
  } catch (thrown) {
    if (thrown instanceof InputError) return { check: "places", cause: thrown.message };
    throw thrown;
  }
  const simulation = Simulation.start(scene);
  try {
    return checkStart(simulation) ?? (await checkSolution(simulation));
  } finally {
    simulation.free();
  }
}
