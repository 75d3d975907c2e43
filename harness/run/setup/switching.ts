// Finds goals that a run's switching rule cannot follow. The rate would be lower, and look like the policy's own.
import { activeRoles, type SystemSpec } from "../../../policies/system/spec.ts";
import { isByTouch, type TaskGoal, type Verb } from "../../../scenes/goals/verbs/index.ts";
import { subgoalCount, type Task } from "../../../scenes/task/task.ts";
import { InputError } from "../../../sim/errors.ts";
import type { CheckedOptions } from "./options.ts";

/** Their crosshair is in their box from the start, which the shipped verifier takes for done. */
const MARKED_IN_PLACE: readonly Verb[] = ["press", "stand", "turn_on", "turn_off", "custom"];

/** The goals that a rule may have to move on from. After the last subgoal the policy stays on it, whatever the rule says. */
function goalsBeforeLast(task: Task): TaskGoal[] {
  const { goals, order } = task;
  if (subgoalCount(task) === 1) return [];
  return goals.filter(({ count }, i) => order === "any" || count > 1 || i < goals.length - 1);
}

/** Words for the first such goal that passes a test, if there is one. */
function findGoal(tasks: readonly Task[], test: (goal: TaskGoal) => boolean): string | undefined {
  const [first, ...others] = tasks.flatMap((task) => {
    const goal = goalsBeforeLast(task).find(test);
    return goal ? [`the "${goal.verb}" of "${task.id}"`] : [];
  });
  return others.length > 0 ? `${first} (or a goal of ${others.length} more of these tasks)` : first;
}

/** Refuses such a run, or returns a warning for one that has to be allowed. */
export function checkSwitching(
  system: SystemSpec,
  tasks: readonly Task[],
  { switching }: Pick<CheckedOptions, "switching">,
): string | undefined {
  const roles = activeRoles(system);
  if (roles.includes("switching") && system.switching.type === "gripper") {
    const goal = findGoal(tasks, isByTouch);
    if (!goal) return undefined;
    const fault = `waits for a release, so it never moves on from ${goal}. Use --switching verifier with --model, or --switching oracle`;
    // Whoever names the rule may mean to measure it, as compare-switching does.
    if (switching) return `--switching gripper ${fault}`;
    throw new InputError(`the default switching rule, gripper, ${fault}`);
  }
  if (roles.includes("verifier") && system.verifier.type === "learned") {
    const goal = findGoal(tasks, ({ verb }) => MARKED_IN_PLACE.includes(verb));
    if (!goal) return undefined;
    const fault = `--verifier learned was never trained for ${goal}, and calls that done before it has begun. Use --verifier vlm with --model, or --verifier oracle`;
    throw new InputError(fault);
  }
  return undefined;
}
