// Which part holds a system back, judged from runs that each had one part replaced by its oracle.
import type { PartName } from "../../policies/parts.ts";
import type { EpisodeResult } from "../record.ts";
import type { Summary, Tally } from "../summary.ts";
import type { SystemLabel } from "../system.ts";
import { holm } from "./basics.ts";
import { type Gain, gainOver } from "./paired.ts";

export const ALPHA = 0.05;

export interface Swap {
  /** `all` is every swap at once, which runs only if none helps alone. */
  part: PartName | "all";
  /** Why the swap cannot apply, or what else changes with it. */
  note: string | null;
  /** Both are null if it cannot apply. */
  run: (Tally & Pick<Summary, "messages"> & Pick<SystemLabel, "oracleParts"> & { out: string }) | null;
  paired: Gain | null;
}

export interface BlameResult {
  run: Tally & SystemLabel & { out: string };
  swaps: Swap[];
  bottleneck: PartName | null;
  /** Whether the run or a swap had errors in over 5% of its episodes. No part is then named. */
  inconclusive: boolean;
  verdict: string;
}

export interface Finding {
  /** The parts whose oracles gain beyond chance, the largest gain first. */
  helping: PartName[];
  /** The first of them, and each part whose gain cannot be told from that one. A bottleneck stands alone here. */
  leading: PartName[];
}

export function findBottleneck(
  base: readonly EpisodeResult[],
  swaps: readonly { part: PartName; results: readonly EpisodeResult[] }[],
): Finding {
  const gains = swaps.map((swap) => ({ ...swap, ...gainOver(base, swap.results) }));
  const adjusted = holm(gains.map(({ p }) => p));
  const helping = gains
    .filter(({ gain }, i) => gain > 0 && adjusted[i] < ALPHA)
    .sort((a, b) => b.gain - a.gain);
  const rivals =
    helping.length > 0 ? gains.filter(({ gain }) => gain > 0).sort((a, b) => b.gain - a.gain) : [];
  const leading = rivals.filter(({ results }) => {
    const { gain, p } = gainOver(results, helping[0].results);
    return gain <= 0 || p >= ALPHA;
  });
  return { helping: helping.map(({ part }) => part), leading: leading.map(({ part }) => part) };
}
