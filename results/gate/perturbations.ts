// Judges each perturbation by itself. Among a dozen, one can lose half its episodes and leave the total within the margin.
import { groupBy } from "../group-by.ts";
import { type Pair, successChange } from "../statistics/paired.ts";
import { signTest } from "./tasks.ts";

/** The false alarm rate over all perturbations. It can be tiny, since each perturbation has a pair in every scene. */
const ALPHA = 0.0001;

/** Returns the perturbations whose success fell significantly and by more than the margin, with their pairs. */
export function worsePerturbations(pairs: readonly Pair[], margin: number): [string, Pair[]][] {
  const groups = [...groupBy(pairs, ([{ perturbation }]) => perturbation)];
  if (groups.length < 2) return [];
  return groups.filter(([, own]) => {
    const [won, lost] = [1, -1].map((change) => own.filter((pair) => successChange(pair) === change).length);
    return lost - won > margin * own.length && signTest(lost, won) <= ALPHA / groups.length;
  });
}
