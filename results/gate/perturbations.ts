// Judges each perturbation by itself. Among a dozen, one can lose half its episodes and leave the total within the margin.
import { groupBy } from "../group-by.ts";
import { type Pair, successChange } from "../statistics/paired.ts";
import { signTest } from "./tasks.ts";

/** For all perturbations together. Each has a pair in every scene, so a level that adds next to no false alarms has power enough. */
const ALPHA = 0.0001;

/** Those that fell past the margin by more than chance explains, with their pairs. A run without any has only its total. */
export function worsePerturbations(pairs: readonly Pair[], margin: number): [string, Pair[]][] {
  const groups = [...groupBy(pairs, ([{ perturbation }]) => perturbation)];
  if (groups.length < 2) return [];
  return groups.filter(([, own]) => {
    const [won, lost] = [1, -1].map((change) => own.filter((pair) => successChange(pair) === change).length);
    return lost - won > margin * own.length && signTest(lost, won) <= ALPHA / groups.length;
  });
}
