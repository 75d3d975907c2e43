// Runs the scripted policy on one step of a plan, and reports the outcome.

import { KEEPING_REASONS } from "../../scenes/goals/clauses.ts";
import { isByTouch, keepsHold } from "../../scenes/goals/verbs/index.ts";
import { RunningEpisode } from "../../scenes/running-episode.ts";
import { handledBody, leastOf } from "../../scenes/scene.ts";
import type { Simulation } from "../../scenes/simulation.ts";
import { defaultStepLimit } from "../../scenes/step-limit.ts";
import { length, subtract, type Vec3 } from "../../sim/pose.ts";
import { createAgent } from "../agent.ts";
import { spotBox } from "../boxes.ts";
import { Orchestrator } from "../orchestrator.ts";
import type { Grounding, Switching } from "../parts.ts";
import { oracleContext } from "./context.ts";
import { oracleGrounding } from "./grounding.ts";
import { checksOf, type Intent } from "./intents.ts";
import { ScriptedPolicy } from "./scripted.ts";
import { LANDING_SECONDS, STALL_SECONDS } from "./switching.ts";

/** A step that goes to the table can name its spot. Any other gets a free one. */
export type PlanStep = Intent & { spot?: Vec3 };

export interface Outcome {
  /** One more of its objects is at rest as it asks, or all of them are. */
  done: boolean;
  /** The other objects that have moved. */
  shifted: number[];
}

/** An object that is still rocking after this long has not come to rest. */
const SETTLING_SECONDS = 2.5;
/** For a reach across the table, and for a carry. */
const PHASE_SECONDS = STALL_SECONDS + 2;
const SHIFT = 0.02;
const LET_GO = [0, 0, 0, 0, 0, 0, -1];

/** Opens the fingers where they are, and lets time pass. */
export function wait(simulation: Simulation, seconds: number): void {
  for (let step = 0; step < seconds * simulation.world.controlHz; step++) simulation.step("ee_delta", LET_GO);
}

/** Carries out `plan[index]`, in up to `tries` attempts. The later steps only decide how much room to leave. */
export async function attempt(
  simulation: Simulation,
  plan: readonly PlanStep[],
  index: number,
  tries = 1,
): Promise<Outcome> {
  const { scene, world } = simulation;
  const step = plan[index];
  const start = world.state.bodies;
  const count = (reasons: readonly string[]): number =>
    checksOf(simulation, step).filter(({ reason }) => reasons.includes(reason)).length;
  const wanted = Math.min(step.objects.length, count(KEEPING_REASONS) + 1);
  const hasNoRelease = keepsHold(step) || isByTouch(step);
  let [done, triesLeft, releasedFor] = [false, tries, 0];

  const switching: Switching = {
    decide({ observation, phase, age }) {
      // With no release to wait for, the skill goes on until the goal holds.
      if (hasNoRelease) {
        done =
          step.goal === undefined
            ? count(["ok"]) >= (leastOf(step) ?? 1)
            : simulation.trueState.verdicts[step.goal].holds;
        return { index };
      }
      releasedFor = phase === "deliver" && !observation.robot.grasping ? releasedFor + 1 : 0;
      const seconds = releasedFor / world.controlHz;
      done = seconds >= LANDING_SECONDS && count(["ok"]) >= wanted;
      const failed =
        seconds === 0
          ? age >= PHASE_SECONDS * world.controlHz
          : seconds >= (count(KEEPING_REASONS) >= wanted ? SETTLING_SECONDS : LANDING_SECONDS);
      if (failed) triesLeft--;
      return { index, redraw: failed };
    },
  };
  const context = oracleContext(simulation);
  const oracle = oracleGrounding(context);
  const grounding: Grounding = {
    async ground(situation) {
      const marks = await oracle.ground(situation);
      return step.spot
        ? { ...marks, box: spotBox(world.spec, scene.objects[step.objects[0]], step.spot) }
        : marks;
    },
  };
  const planner = { plan: () => plan.map((each) => context.intents.express(each)) };
  const agent = createAgent(new ScriptedPolicy(context), new Orchestrator({ planner, grounding, switching }));
  // Each slip of a grasp restarts a phase, so the total is limited too.
  const limit = hasNoRelease
    ? defaultStepLimit(scene, world.controlHz)
    : tries * (2 * PHASE_SECONDS + SETTLING_SECONDS) * world.controlHz;
  const episode = new RunningEpisode(simulation, { actionSpace: agent.actionSpace, exact: true });
  for (let steps = 0; steps < limit; steps++) {
    const { action } = await agent.step(episode.observe());
    if (done || triesLeft === 0) break;
    episode.step(action);
  }
  if (!done) wait(simulation, LANDING_SECONDS);
  const shifted = scene.objects
    .map(handledBody)
    .flatMap((body, object) =>
      !step.objects.includes(object) &&
      length(subtract(world.state.bodies[body].position, start[body].position)) > SHIFT
        ? [object]
        : [],
    );
  return { done, shifted };
}
