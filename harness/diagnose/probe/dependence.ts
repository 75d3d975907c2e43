// Permutation tests for whether a noisy policy's answers depend on earlier queries or on other clients.

import { sum } from "../../../results/statistics/basics.ts";
import { randomStream, shuffled } from "../../../scenes/random.ts";

export type Vector = readonly number[];

/** A probe makes up to seven tests, so a noisy server is wrongly accused at most 1.4% of the time. */
const LEVEL = 0.002;
const PERMUTATIONS = 3000;
/** Tolerance for floating-point sums that are added up in a different order. */
const ROUNDING = 1e-9;

const dot = (a: Vector, b: Vector): number => sum(a.map((value, i) => value * (b[i] ?? 0)));
export const minus = (a: Vector, b: Vector): number[] => a.map((value, i) => value - (b[i] ?? value));
export const norm = (a: Vector): number => Math.sqrt(dot(a, a));
export const centre = (vectors: readonly Vector[]): number[] =>
  vectors[0].map(
    (first, i) => first + sum(vectors.map((vector) => (vector[i] ?? first) - first)) / vectors.length,
  );

/** A test statistic of a sequence of answers. `product(i, j)` is the dot product of the answers at those positions. */
type Statistic = (product: (i: number, j: number) => number, length: number) => number;

/** Large if each answer is correlated, positively or negatively, with the previous one. */
export const serialCorrelation: Statistic = (product, length) =>
  Math.abs(sum(Array.from({ length: length - 1 }, (_, i) => product(i, i + 1))));

/** Large if the answers at the marked positions differ from the others. */
export function groupDifference(marked: readonly boolean[]): Statistic {
  const places = [...marked.keys()].filter((i) => marked[i]);
  return (product) => sum(places.map((i) => sum(places.map((j) => product(i, j)))));
}

/**
 * A permutation test. `residuals` are answers less the mean of those to the same input. A policy without memory could
 * have given the answers to one input in any order, so `statistic` should be no larger in the true order than in most.
 */
export function isSignificant(
  residuals: readonly Vector[],
  inputs: readonly number[],
  statistic: Statistic,
): boolean {
  const products = residuals.map((a) => residuals.map((b) => dot(a, b)));
  const measure = (order: readonly number[]): number =>
    statistic((i, j) => products[order[i]][order[j]], order.length);
  const places = [...inputs.keys()];
  const observed = measure(places) - ROUNDING * sum(places.map((i) => products[i][i]));
  const random = randomStream("", 0, "permutations");
  let asLarge = 1;
  for (let i = 0; i < PERMUTATIONS && asLarge <= LEVEL * PERMUTATIONS; i++) {
    const groups = new Map(
      [...new Set(inputs)].map((input) => [
        input,
        shuffled(
          random,
          places.filter((place) => inputs[place] === input),
        ),
      ]),
    );
    if (measure(inputs.map((input) => groups.get(input)?.pop() ?? 0)) >= observed) asLarge++;
  }
  return asLarge <= LEVEL * PERMUTATIONS;
}
