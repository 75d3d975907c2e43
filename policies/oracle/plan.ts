import { type Goal, labelOf, type Scene } from "../../scenes/scene.ts";
import type { Planner, Subgoal } from "../parts.ts";

function subgoalFor({ things }: Scene, goal: Goal): Subgoal {
  const { verb, sentence } = goal;
  const object = things[goal.things[0]].label;
  return goal.verb === "put"
    ? { verb, object, destination: labelOf(things, goal.destination), sentence }
    : { verb, object, sentence };
}

/** The task's own goals, in their order. */
export const oraclePlanner = (scene: Scene): Planner => ({
  plan: () => scene.goals.map((goal) => subgoalFor(scene, goal)),
});

/** Whether a planner's words name a thing: "the cube" and "red cube" both name a red cube. */
export function names(words: string | undefined, label: string | undefined): boolean {
  const plain = words
    ?.trim()
    .toLowerCase()
    .replace(/^(the|an?) /, "");
  return plain === label || (label?.endsWith(` ${plain}`) ?? false);
}

/** For each step of any planner's plan, the task's goal that it serves, if one does. Each goal is served once. */
export function matchPlan(scene: Scene, plan: readonly Subgoal[]): (number | undefined)[] {
  const unserved = new Map(scene.goals.map((goal, i) => [i, subgoalFor(scene, goal)]));
  return plan.map((step) => {
    const [goal] =
      [...unserved].find(
        ([, own]) =>
          own.verb === step.verb &&
          names(step.object, own.object) &&
          names(step.destination, own.destination),
      ) ?? [];
    if (goal !== undefined) unserved.delete(goal);
    return goal;
  });
}
