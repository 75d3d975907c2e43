// Follows a scene's goals through time: which hold, which are credited, and whether the order is kept.
import type { World } from "../../sim/physics/world.ts";
import { placeOf } from "../places.ts";
import type { Scene } from "../scene.ts";
import { checkJoint, checkPut, KEEPS } from "./clauses.ts";
import { type Pool, type Slot, slotsOf } from "./pools.ts";
import { type Finding, REASONS, type Verdict } from "./verdict.ts";

/** A change counts once it has lasted this many control steps. */
export const HOLD_STEPS = 5;

/** One thing against one pool. */
export interface Standing extends Finding {
  thing: number;
  holds: boolean;
  /** Steps for which the instant check has disagreed with `holds`. */
  streak: number;
}

/** Never changed once made, so a fork can share it. */
export interface GoalState {
  /** For each pool, its things: first those that hold, then the others, nearest first. */
  standings: Standing[][];
  verdicts: Verdict[];
  orderBroken: boolean;
}

function debounce(thing: number, finding: Finding, before: Standing | undefined): Standing {
  const passes = before?.holds ? KEEPS.includes(finding.reason) : finding.reason === "ok";
  if (!before || passes === before.holds || before.streak + 1 === HOLD_STEPS)
    return { ...finding, thing, holds: passes, streak: 0 };
  const streak = before.streak + 1;
  return {
    ...(passes ? { reason: "settling", margin: streak - HOLD_STEPS } : finding),
    thing,
    holds: before.holds,
    streak,
  };
}

const nearestFirst = (a: Standing, b: Standing): number =>
  Number(b.holds) - Number(a.holds) ||
  REASONS.indexOf(b.reason) - REASONS.indexOf(a.reason) ||
  b.margin - a.margin ||
  a.thing - b.thing;

export class GoalTracker {
  readonly slots: Slot[];
  readonly #scene: Scene;
  readonly #pools: Pool[];

  constructor(scene: Scene) {
    this.#scene = scene;
    this.slots = slotsOf(scene);
    this.#pools = [...new Set(this.slots.map((slot) => slot.pool))];
  }

  /** How the things that could fill a goal stand. */
  standings(state: GoalState, goal: number): Standing[] {
    return state.standings[this.#pools.indexOf(this.slots[goal].pool)];
  }

  #check(world: World, pool: Pool): Finding[] {
    const { things } = this.#scene;
    const { goal } = pool;
    if (goal.verb !== "put")
      return goal.things.map((thing) => checkJoint(world, things[thing].body, goal.verb));
    // One object fills one slot: a cube on a plate in a bin is not also the bin's cube, if both want one.
    const barred = this.#pools.flatMap(({ goal: rival, final }) =>
      final && rival.things[0] === goal.things[0] && rival.verb === "put" && rival.destination !== "table"
        ? [things[rival.destination].body]
        : [],
    );
    const place = placeOf(things, world.spec, world.state.bodies, goal.relation, goal.destination);
    return goal.things.map((thing) => checkPut(world, things[thing].body, place, barred));
  }

  /** The state after one more control step, or with no `before`, the state at the start. */
  update(world: World, before?: GoalState): GoalState {
    const standings = this.#pools.map((pool, p) =>
      this.#check(world, pool)
        .map((finding, i) => {
          const thing = pool.goal.things[i];
          return debounce(
            thing,
            finding,
            before?.standings[p].find((standing) => standing.thing === thing),
          );
        })
        .sort(nearestFirst),
    );
    const state: GoalState = { standings, verdicts: [], orderBroken: before?.orderBroken ?? false };
    const { order } = this.#scene;
    this.slots.forEach(({ pool, rank }, goal) => {
      const members = this.standings(state, goal);
      const surplus = members.filter((member) => member.holds).length - pool.size;
      const spoiled = pool.final && rank === pool.size - 1 && surplus > 0;
      const holds = members[rank].holds && !spoiled;
      const was = before?.verdicts[goal];
      const inTurn = order === "any" || state.verdicts.every((earlier) => earlier.achieved);
      const achieved = was?.achieved ? holds || !pool.final : holds && inTurn;
      if (order === "sequence" && was && !was.holds && holds && !inTurn) state.orderBroken = true;
      const { reason, margin }: Finding = spoiled
        ? { reason: "surplus", margin: -surplus }
        : holds && !achieved
          ? { reason: "out-of-turn", margin: 0 }
          : members[rank];
      state.verdicts.push({ holds, achieved, reason, margin });
    });
    return state;
  }
}
