// Plans from the task's goals: orders them, and adds what they need first, such as opening a lid or clearing a place.

import { endsInHand, keepsHold, verbOf } from "../../scenes/goals/verbs/index.ts";
import { outerRadius } from "../../scenes/outline.ts";
import { CROWD } from "../../scenes/placement/free-spot.ts";
import { type Goal, handledFor, isPlacement, sameTarget } from "../../scenes/scene.ts";
import type { Simulation } from "../../scenes/simulation.ts";
import type { Planner } from "../parts.ts";
import type { Intent, Intents } from "./intents.ts";
import { planSteps } from "./libero/steps.ts";
import { PlanState } from "./plan-state.ts";
import { skillOf } from "./skills/index.ts";

/** Closing and lifting go last: a closed container cannot be filled, and a lift keeps the hand full. */
const belongsLast = (goal: Goal): boolean => verbOf(goal).shuts || endsInHand(goal);

function planFromGoals(simulation: Simulation): Intent[] {
  const { goals, order, objects } = simulation.scene;
  const state = new PlanState(simulation);
  const { steps } = state;
  const waitsFor = (goal: Goal, other: Goal): boolean =>
    skillOf(other).mustPrecede?.(other, goal) || skillOf(goal).waitsFor(goal, other, state);
  // Into a crowded container the large objects go first, and the small ones fill the gaps.
  const packingSize = (goal: Goal): number =>
    order === "any" &&
    isPlacement(goal) &&
    goals.filter((other) => isPlacement(other) && sameTarget(other, goal)).length >= CROWD
      ? outerRadius(objects[goal.objects[0]].outline)
      : 0;
  const left = new Map([...goals.entries()].sort(([, a], [, b]) => packingSize(b) - packingSize(a)));
  for (const goal of goals) skillOf(goal).clearSurplus?.(goal, goals, state);
  while (left.size > 0) {
    const choices = [...left];
    // If all wait for each other, as in a swap, the first goes ahead and sets aside what is in its way.
    const ready =
      order === "any"
        ? choices.find(([, goal]) => !choices.some(([, other]) => waitsFor(goal, other)))
        : undefined;
    const [index, goal] =
      ready ?? choices.find(([, goal]) => order !== "any" || !belongsLast(goal)) ?? choices[0];
    const last = steps.at(-1);
    if (last && keepsHold(last)) {
      const [held] = handledFor(last);
      if (!handledFor(goal).includes(held)) state.setAside(held);
    }
    // Preparing needs a free hand, so it goes before the steps that have filled it.
    const holding = steps.splice(steps.findLastIndex((step) => !keepsHold(step)) + 1);
    skillOf(goal).prepare(goal, state);
    steps.push(...holding, { ...goal, goal: index });
    left.delete(index);
  }
  return steps;
}

export const oraclePlanner = (simulation: Simulation, intents: Intents): Planner => ({
  plan: () =>
    (simulation.scene.world.imported ? planSteps : planFromGoals)(simulation).map((intent) =>
      intents.express(intent),
    ),
});
