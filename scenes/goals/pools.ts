// Identical objects are credited by count: goals that ask the same of one group share a pool, and each is a slot in it.
import { type Goal, leastOf, type Scene } from "../scene.ts";

export interface Pool {
  goal: Goal;
  /** How many slots it has. */
  size: number;
  /** How many of them must still be filled at the end. Under `milestones`, later goals can take the other things away. */
  kept: number;
}

export interface Slot {
  pool: Pool;
  /** The slot holds when more than this many things are in the pool's place. */
  rank: number;
}

export const isFinal = ({ pool, rank }: Slot): boolean => rank < pool.kept;

const demand = (goal: Goal): string =>
  JSON.stringify(
    "destination" in goal
      ? [goal.things, goal.relation, goal.destination, goal.part]
      : [goal.things, goal.verb],
  );

/** A slot for each of the scene's goals. */
export function slotsOf({ goals }: Pick<Scene, "goals">): Slot[] {
  const slots: Slot[] = [];
  goals.forEach((goal, i) => {
    const usesFromHere = goals.slice(i).filter((later) => later.things[0] === goal.things[0]).length;
    // It joins the goal just before it, or an earlier one whose things all stay.
    const joined = slots.find(
      ({ pool }, k) =>
        !leastOf(goal) &&
        demand(pool.goal) === demand(goal) &&
        pool.size < goal.things.length &&
        (k === i - 1 || pool.kept === pool.size),
    );
    const pool = joined?.pool ?? { goal, size: 0, kept: 0 };
    if (usesFromHere <= goal.things.length) pool.kept++;
    slots.push({ pool, rank: pool.size++ });
  });
  return slots;
}
