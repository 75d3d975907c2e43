// Tries what a planner proposes in forks of the world, before the robot does any of it.

import type { Simulation } from "../../scenes/simulation.ts";
import type { Planner, Subgoal } from "../parts.ts";
import { attempt } from "./attempt.ts";
import type { Intent, Intents } from "./intents.ts";
import { attemptImported } from "./libero/attempt.ts";
import { skillOf } from "./skills/index.ts";

/** How often a planner is asked, while all that it proposes fails. */
const PROPOSALS = 3;
/** A second attempt tells a slipped grasp from a step that cannot be done. */
const TRIES = 2;
/** The steps that a repair may try, for each step of the plan. */
const BUDGET = 6;

/** The simulation after some successful steps, with the outcome of each step that was tried next. */
interface Branch {
  simulation: Simulation;
  next: Map<number, Branch | undefined>;
}

const achieved = ({ trueState }: Simulation): number =>
  trueState.verdicts.filter((verdict) => verdict.achieved).length;
const outOfTurn = ({ trueState }: Simulation): number =>
  trueState.verdicts.filter(({ reason }) => reason === "out-of-turn").length;

/** Simulates orderings of one plan's steps, sharing their common prefixes. Call `free` when done. */
class PlanTree {
  tried = 0;
  readonly #steps: readonly (Intent | undefined)[];
  readonly #root: Branch;
  readonly #forks: Simulation[] = [];

  constructor(simulation: Simulation, steps: readonly (Intent | undefined)[]) {
    this.#steps = steps;
    // A disturbance cannot be foreseen, and must not count against the plan.
    const undisturbed = simulation.fork({ ...simulation.scene, perturbation: { name: "none" } });
    this.#forks.push(undisturbed);
    this.#root = { simulation: undisturbed, next: new Map() };
  }

  /** A step fails if it cannot be done, undoes a goal, comes out of turn, or puts an excluded object in place. */
  async #try({ simulation: before }: Branch, order: readonly number[]): Promise<Branch | undefined> {
    const step = this.#steps[order[0]];
    if (!step) return undefined;
    this.tried++;
    const after = before.fork();
    this.#forks.push(after);
    const plan = order.flatMap((i) => this.#steps[i] ?? []);
    const done = after.scene.world.imported
      ? await attemptImported(after, step, TRIES)
      : (await attempt(after, plan, 0, TRIES)).done;
    const lost = achieved(after) < achieved(before) && !skillOf(step).mayUndoGoals;
    // A step that gains a goal is in turn, even if a later milestone asks for the same.
    const premature = outOfTurn(after) > outOfTurn(before) && achieved(after) <= achieved(before);
    const placedExcluded = after.trueState.excludedInPlace.length > before.trueState.excludedInPlace.length;
    const harmed = lost || premature || placedExcluded || after.orderBroken !== before.orderBroken;
    return done && !harmed ? { simulation: after, next: new Map() } : undefined;
  }

  /** How many of its first `most` steps work, and the world after those. */
  async run(order: readonly number[], most = order.length): Promise<{ worked: number; end: Simulation }> {
    let [branch, worked] = [this.#root, 0];
    for (; worked < most; worked++) {
      const step = order[worked];
      if (!branch.next.has(step)) branch.next.set(step, await this.#try(branch, order.slice(worked)));
      const next = branch.next.get(step);
      if (!next) break;
      branch = next;
    }
    return { worked, end: branch.simulation };
  }

  free(): void {
    for (const fork of this.#forks) fork.free();
  }
}

const moved = (order: readonly number[], from: number, to: number): number[] =>
  order.toSpliced(from, 1).toSpliced(to, 0, order[from]);

/** The orders to try when the step at `at` has failed: a later step first, or an earlier one after it. */
function* changes(order: readonly number[], at: number): Generator<number[]> {
  for (let later = at + 1; later < order.length; later++) yield moved(order, later, at);
  for (let earlier = at - 1; earlier >= 0; earlier--) yield moved(order, earlier, at);
}

/** An order in which the steps work. One for which no place is found is left out. */
async function repair(
  tree: PlanTree,
  steps: readonly (Intent | undefined)[],
): Promise<{ order: number[]; end: Simulation }> {
  let order = [...steps.keys()];
  const postponed = new Set<number>();
  for (;;) {
    const { worked, end } = await tree.run(order);
    if (worked === order.length) {
      // A step whose goal is lost by the end, such as a drawer that was closed before it was opened.
      const undone = order.findIndex(
        (step) => !postponed.has(step) && end.trueState.verdicts[steps[step]?.goal ?? -1]?.achieved === false,
      );
      if (undone < 0 || tree.tried > BUDGET * steps.length) return { order, end };
      postponed.add(order[undone]);
      order = moved(order, undone, order.length);
      continue;
    }
    let better = order.toSpliced(worked, 1);
    for (const changed of changes(order, worked)) {
      if (tree.tried > BUDGET * steps.length) break;
      if ((await tree.run(changed, worked + 1)).worked <= worked) continue;
      better = changed;
      break;
    }
    order = better;
  }
}

/** `stepwise` planners give a step at a time, which only has to work. Any other's plan has to solve the task. */
export function lookAhead(planner: Planner, simulation: Simulation, intents: Intents): Planner {
  const stepwise = planner.extend !== undefined;

  async function validate(
    propose: (rejected: Subgoal[][]) => Subgoal[] | Promise<Subgoal[]>,
  ): Promise<Subgoal[]> {
    const rejected: Subgoal[][] = [];
    const wording = (plan: Subgoal[]): string => plan.map(({ sentence }) => sentence).join("\n");
    let best: { plan: Subgoal[]; goals: number } | undefined;
    while (rejected.length < PROPOSALS) {
      const plan = await propose(rejected);
      if (plan.length === 0 || rejected.some((other) => wording(other) === wording(plan))) break;
      const steps = intents.supposing(plan);
      const tree = new PlanTree(simulation, steps);
      try {
        const { order, end } = await repair(tree, steps);
        const repaired = order.map((i) => plan[i]);
        if (order.length > 0 && (stepwise || end.succeeded)) return repaired;
        if (order.length > 0 && achieved(end) > (best?.goals ?? -1))
          best = { plan: repaired, goals: achieved(end) };
      } finally {
        tree.free();
      }
      rejected.push(plan);
    }
    // With nothing that works, the robot does what it would have done anyway, unless that could only spoil a solved task.
    return best?.plan ?? (simulation.succeeded ? [] : (rejected[0] ?? []));
  }

  return {
    plan: (observation) => validate((rejected) => planner.plan(observation, rejected)),
    extend: stepwise
      ? (situation) => validate((rejected) => planner.extend?.(situation, rejected) ?? [])
      : undefined,
  };
}
