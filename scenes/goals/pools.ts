// Identical objects are credited by count: goals that ask the same of one group share a pool, and each is a slot in it.
import type { Goal, Scene } from "../scene.ts";

export interface Pool {
  goal: Goal;
  /** How many slots it has. */
  size: number;
  /** It must hold at the end. Only `milestones` has pools that need not: those whose things are needed again. */
  final: boolean;
}

export interface Slot {
  pool: Pool;
  /** The slot holds when more than this many things are in the pool's place. */
  rank: number;
}

const demand = (goal: Goal): string =>
  JSON.stringify(
    goal.verb === "put" ? [goal.things, goal.relation, goal.destination] : [goal.things, goal.verb],
  );

/** A slot for each of the scene's goals. */
export function slotsOf({ goals }: Scene): Slot[] {
  const finalPools = new Map<string, Pool>();
  const slots: Slot[] = [];
  goals.forEach((goal, i) => {
    const usesFromHere = goals.slice(i).filter((later) => later.things[0] === goal.things[0]).length;
    const final = usesFromHere <= goal.things.length;
    const before = slots.at(-1)?.pool;
    // A group that is moved twice can have its first move's slots in a row, the last of them final.
    const shared =
      before && demand(before.goal) === demand(goal) && before.size < goal.things.length
        ? before
        : final
          ? finalPools.get(demand(goal))
          : undefined;
    const pool = shared ?? { goal, size: 0, final };
    if (pool.final) finalPools.set(demand(goal), pool);
    slots.push({ pool, rank: pool.size++ });
  });
  return slots;
}
