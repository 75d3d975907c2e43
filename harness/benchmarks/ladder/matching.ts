// Chooses frames in pairs, one true and one false, at which the robot is in nearly the same state at nearly the same step.
// Only the pictures then tell the labels apart. It is greedy nearest-neighbour matching within a caliper.

import { groupBy } from "../../../results/group-by.ts";
import { sum } from "../../../results/statistics/basics.ts";
import { randomStream, shuffled } from "../../../scenes/random.ts";
import { length, rotationBetween } from "../../../sim/pose.ts";
import { Balance, quantileBins } from "./balance.ts";
import { isCounterpart } from "./questions.ts";
import { type Candidate, sampler, shares } from "./selection.ts";

/** Any one of these differences is as far as a pair may be apart: a share of the step, metres, and radians. */
const CALIPER = { step: 0.25, opening: 0.03, height: 0.05, level: 0.2, turn: 2 };
/** What it costs, in squared calipers, to add to an imbalance, or to use a counterpart. */
const COST = { skew: 0.3, counterpart: 0.1 };
/** How unevenly true and false rows may spread over a subtask's places in its list, and over each number of the robot's. See `Balance`. */
const IMBALANCE = { place: 0.18, robot: 0.12 };
const ROBOT_BINS = 16;
/** Each round can take pairs for which the rounds before have made room. */
const ROUNDS = 3;
/** A partner is looked for among this many of the opposite label on each side, in order of step. That keeps the time linear. */
const WINDOW = 500;
/** The share of pairs that may lie beyond the caliper. They go to tags that have no near partner, as `cold` has none. */
const LOOSE_SHARE = 0.03;

type Pair = readonly [done: Candidate, undone: Candidate];

const squared = (value: number): number => value * value;

/** In squared calipers. */
function distance({ step, robot }: Candidate, other: Candidate): number {
  const [[x, y, z], to] = [robot.hand.position, other.robot.hand.position];
  const differs = robot.grasping !== other.robot.grasping || robot.gripper !== other.robot.gripper;
  const apart =
    2 * Number(differs) +
    squared((step - other.step) / Math.max(step, other.step) / CALIPER.step) +
    squared((robot.opening - other.robot.opening) / CALIPER.opening) +
    squared((z - to[2]) / CALIPER.height) +
    (squared(x - to[0]) + squared(y - to[1])) / squared(CALIPER.level);
  if (apart > 1) return apart;
  return (
    apart +
    squared(length(rotationBetween(robot.hand.orientation, other.robot.hand.orientation)) / CALIPER.turn)
  );
}

/** A subtask's place in its list: how many come before it and after it, as far as that says much. */
const placeOf = ({ goal, goals }: Candidate): number => 3 * Math.min(goal, 3) + Math.min(goals - 1 - goal, 2);

/**
 * Near is not enough: a scripted hand is at one height, to a micrometre, whenever a goal is fresh. And a list's first
 * subtask is done more often than its last, which would be a new shortcut.
 */
function balancesOf(candidates: readonly Candidate[]): Balance[] {
  const numbers: ((candidate: Candidate) => number)[] = [
    ({ step }) => step,
    ({ robot }) => robot.opening,
    ...[0, 1, 2].map((axis) => (candidate: Candidate) => candidate.robot.hand.position[axis]),
  ];
  return [
    new Balance(placeOf, IMBALANCE.place),
    ...numbers.map(
      (numberOf) => new Balance(quantileBins(candidates, numberOf, ROBOT_BINS), IMBALANCE.robot),
    ),
  ];
}

/** Hands out each candidate once. */
class Partners {
  readonly taken = new Set<Candidate>();
  /** The false ones and the true ones, in order of step. */
  readonly #byLabel: Candidate[][] = [[], []];
  /** Where each would stand among those of the opposite label. */
  readonly #ranks = new Map<Candidate, number>();
  readonly #balances: Balance[];

  constructor(candidates: readonly Candidate[]) {
    for (const each of candidates.toSorted((a, b) => a.step - b.step)) {
      this.#ranks.set(each, this.#byLabel[Number(!each.label)].length);
      this.#byLabel[Number(each.label)].push(each);
    }
    this.#balances = balancesOf(candidates);
  }

  /** The question with its best partner, if it is free and has one. A loose pair is held to no limit. */
  pair(question: Candidate, isLoose = false): Pair | undefined {
    if (this.taken.has(question)) return undefined;
    const rank = this.#ranks.get(question) as number;
    const others = this.#byLabel[Number(!question.label)].slice(Math.max(0, rank - WINDOW), rank + WINDOW);
    const trueFirst = (other: Candidate): Pair => (question.label ? [question, other] : [other, question]);
    let [best, least]: [Pair | undefined, number] = [undefined, Infinity];
    for (const other of others) {
      const apart = distance(question, other);
      if ((apart > 1 && !isLoose) || this.taken.has(other)) continue;
      const pair = trueFirst(other);
      if (!isLoose && !this.#balances.every((balance) => balance.allows(...pair))) continue;
      const skew = sum(this.#balances.map((balance) => balance.skew(...pair)));
      const cost = apart + COST.skew * skew + COST.counterpart * Number(isCounterpart(other.tag));
      if (cost < least) [best, least] = [pair, cost];
    }
    if (!best) return undefined;
    for (const balance of this.#balances) balance.add(...best);
    for (const each of best) this.taken.add(each);
    return best;
  }
}

/** `unmatched` counts the questions that have no partner, other than counterparts. */
export function matched(
  candidates: readonly Candidate[],
  frames: number,
): { chosen: Candidate[]; unmatched: number } {
  const named = candidates.filter(({ tag }) => !isCounterpart(tag));
  const questions = shuffled(randomStream("", 0, "matching"), named.length > 0 ? named : candidates);
  // The rarest tag has the first choice.
  const byTag = [...groupBy(questions, ({ tag }) => tag).values()].sort((a, b) => a.length - b.length);
  const partners = new Partners(candidates);
  const near = byTag.map((): Pair[] => []);
  for (let round = 0; round < ROUNDS; round++)
    for (const [i, own] of byTag.entries())
      for (const question of own) {
        const pair = partners.pair(question);
        if (pair) near[i].push(pair);
      }

  const wanted = Math.min(Math.ceil(frames / 2), partners.taken.size / 2);
  const looseCount = Math.round(LOOSE_SHARE * wanted);
  const lacking = byTag
    .filter((own) => own.filter((each) => partners.taken.has(each)).length < looseCount)
    .map((own) => own.filter((each) => !partners.taken.has(each)));
  const looseShares = shares(
    lacking.map(({ length }) => length),
    looseCount,
  );
  const loose = lacking
    .flatMap((own, i) => own.slice(0, looseShares[i]).map((question) => partners.pair(question, true)))
    .filter((pair) => pair !== undefined);

  const nearShares = shares(
    near.map(({ length }) => length),
    Math.ceil(frames / 2) - loose.length,
  );
  const pairs = [
    ...near.flatMap((own, i) => own.filter(sampler(own.length, nearShares[i], `pairs ${i}`))),
    ...loose,
  ];
  return {
    chosen: pairs.flat().slice(0, frames),
    unmatched: named.filter((each) => !partners.taken.has(each)).length,
  };
}
