import { ALPHA, type Finding } from "../../../results/statistics/bottleneck.ts";
import type { Gain } from "../../../results/statistics/paired.ts";

const listed = (parts: readonly string[]): string =>
  new Intl.ListFormat("en").format(parts.map((part) => `the ${part}`));

interface Evidence extends Finding {
  failures: number;
  swapped: number;
  /** The gain with all parts swapped at once, if that was run. */
  together?: Gain;
}

/** What the swaps show, in a sentence or two. */
export function verdictOn({ helping, leading, failures, swapped, together }: Evidence): string {
  if (failures === 0) return "No episode failed, so there is nothing to blame.";
  if (swapped === 0) return "Every part is an oracle already, so look at the tasks and the step limit.";
  if (leading.length > 1)
    return `Replacing ${listed(helping)} helps, but the data cannot tell which of ${listed(leading)} is the bottleneck.`;
  if (helping.length > 1)
    return `The bottleneck is ${listed(leading)}. Replacing ${listed(helping.slice(1))} helps too, but less.`;
  if (helping.length === 1) return `The bottleneck is ${listed(leading)}.`;
  if (together && together.gain > 0 && together.p < ALPHA)
    return "The data cannot tell: no swap alone gains beyond chance, but all together do. Either several parts fail at once, or there are too few episodes.";
  return "The data cannot tell: no swap gains beyond chance. More seeds would narrow the intervals.";
}
