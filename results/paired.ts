import { type EpisodeResult, keyOf } from "./record.ts";
import { type Interval, mcNemar, pairedInterval, sum } from "./statistics.ts";

/** How much more often one system succeeds than another, on the episodes that both finished. */
export interface Gain {
  pairs: number;
  /** Pairs that only the second system solved, and that only the first did. */
  won: number;
  lost: number;
  /** A share of the pairs, so 0.1 is 10 points. */
  gain: number;
  interval: Interval;
  p: number;
}

/**
 * Perturbed copies of one scene tend to be won or lost together. The counts behind the interval and the test are
 * divided by the design effect of that, which is 1 without perturbations.
 */
export function gainOver(before: readonly EpisodeResult[], after: readonly EpisodeResult[]): Gain {
  const outcomes = new Map(before.map((result) => [keyOf(result), result.outcome]));
  const byScene = new Map<string, number>();
  let [pairs, won, lost] = [0, 0, 0];
  for (const result of after) {
    const was = outcomes.get(keyOf(result)) ?? "error";
    if (was === "error" || result.outcome === "error") continue;
    const change = Number(result.outcome === "success") - Number(was === "success");
    const scene = keyOf({ ...result, perturbation: "none" });
    byScene.set(scene, (byScene.get(scene) ?? 0) + change);
    pairs++;
    won += Number(change > 0);
    lost += Number(change < 0);
  }
  const effect = Math.max(1, sum([...byScene.values()].map((net) => net * net)) / (won + lost || 1));
  return {
    pairs,
    won,
    lost,
    gain: pairs === 0 ? 0 : (won - lost) / pairs,
    interval: pairedInterval(won / effect, lost / effect, pairs / effect),
    p: mcNemar(Math.round(won / effect), Math.round(lost / effect)),
  };
}
