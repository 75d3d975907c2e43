// Identical objects are credited by count: goals that ask the same of one group share a pool, and each is a slot in it.
import { type Goal, leastOf, type Scene } from "../scene.ts";

export interface GoalPool {
  goal: Goal;
  /** How many slots it has. */
  size: number;
  /** How many of them must still be filled at the end. Under `milestones`, later goals can take the other objects away. */
  kept: number;
}

export interface PoolSlot {
  pool: GoalPool;
  /** The slot holds when more than this many objects are in the pool's place. */
  rank: number;
}

export const isFinal = ({ pool, rank }: PoolSlot): boolean => rank < pool.kept;

const demand = (goal: Goal): string =>
  JSON.stringify(
    "destination" in goal
      ? [goal.objects, goal.verb, goal.relation, goal.destination, goal.part]
      : [goal.objects, goal.verb, "module" in goal && goal.module],
  );

/** A slot for each of the scene's goals. */
export function slotsOf({ goals }: Pick<Scene, "goals">): PoolSlot[] {
  const slots: PoolSlot[] = [];
  goals.forEach((goal, i) => {
    const usesFromHere = goals.slice(i).filter((later) => later.objects[0] === goal.objects[0]).length;
    // It joins the goal just before it, or an earlier one whose objects all stay.
    const joined = slots.find(
      ({ pool }, k) =>
        !leastOf(goal) &&
        !goal.predicate &&
        demand(pool.goal) === demand(goal) &&
        pool.size < goal.objects.length &&
        (k === i - 1 || pool.kept === pool.size),
    );
    const pool = joined?.pool ?? { goal, size: 0, kept: 0 };
    if (goal.predicate || usesFromHere <= goal.objects.length) pool.kept++;
    slots.push({ pool, rank: pool.size++ });
  });
  return slots;
}
