// State tracking: which steps of a plan are done, by one question to a verifier for each distinct one.

import type { Marks, Subgoal, Verifier, VisualObservation } from "../parts.ts";

/** Equal for two steps that ask for the same. */
const requestOf = ({ wording, verb, object, which, relation, destination, part, least }: Subgoal): string =>
  wording ?? JSON.stringify([verb, object, which, relation, destination, part, least]);

/** Whether `later` takes the same object somewhere else. */
export const movesElsewhere = (step: Subgoal, later: Subgoal): boolean =>
  later.object === step.object && requestOf(later) !== requestOf(step);

/** The count at which a step is done: the second "put a cube in the bowl" needs two. "The cube", brought back, is still one. */
export function countNeeded(plan: readonly Subgoal[], index: number): number {
  const step = plan[index];
  const earlier = plan.slice(0, index + 1);
  const { least, anyOne } = step;
  if (least !== undefined) return least;
  if (step.stepwise && !anyOne) return 1;
  const since = anyOne ? 0 : earlier.findLastIndex((other) => movesElsewhere(step, other)) + 1;
  return earlier.slice(since).filter((other) => requestOf(other) === requestOf(step)).length;
}

/** For each of the `asked` steps, whether it is done, or undefined if the verifier cannot say. */
export async function track(
  verifier: Verifier,
  observation: VisualObservation,
  plan: readonly Subgoal[],
  asked: readonly number[],
  marks: Readonly<Record<number, Marks | undefined>> = [],
): Promise<(boolean | undefined)[]> {
  const counts = new Map<string, number | undefined>();
  const states: (boolean | undefined)[] = [];
  for (const index of asked) {
    const question = verifier.perStep ? `${index}` : requestOf(plan[index]);
    if (!counts.has(question))
      counts.set(question, await verifier.count({ observation, subgoal: plan[index], marks: marks[index] }));
    const count = counts.get(question);
    states.push(count === undefined ? undefined : count >= (verifier.perStep ? 1 : countNeeded(plan, index)));
  }
  return states;
}
