import { type EpisodeResult, keyOf } from "./record.ts";
import { type Interval, mcNemar, pairedInterval } from "./statistics.ts";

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

export function gainOver(before: readonly EpisodeResult[], after: readonly EpisodeResult[]): Gain {
  const outcomes = new Map(before.map((result) => [keyOf(result), result.outcome]));
  const count = (was: string, is: string): number =>
    after.filter((result) => result.outcome === is && outcomes.get(keyOf(result)) === was).length;
  const [won, lost] = [count("failure", "success"), count("success", "failure")];
  const pairs = won + lost + count("success", "success") + count("failure", "failure");
  return {
    pairs,
    won,
    lost,
    gain: pairs === 0 ? 0 : (won - lost) / pairs,
    interval: pairedInterval(won, lost, pairs),
    p: mcNemar(won, lost),
  };
}
