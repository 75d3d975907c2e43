// The tables of VP-VLA's ablations. A network with its own test scenes is one sample, so intervals cover both kinds of luck.
import { TRAINED, TRIALS } from "../../policies/train/ablation/trials.ts";
import { percent, points, span } from "../../results/formats/figures.ts";
import { groupBy } from "../../results/group-by.ts";
import { mean, meanInterval } from "../../results/statistics/basics.ts";
import { clamp } from "../../sim/pose.ts";
import { markdownTable } from "./trials.ts";

/** A line of policies/train/ablation/evaluate.ts. */
export interface NetworkRates {
  variant: string;
  /** Its training seed. */
  network: number;
  rates: Record<string, number>;
}

/** Each variant, with VP-VLA's success rate for it (arXiv 2603.22003). */
const PUBLISHED = {
  full: "53.8%",
  "only-image": "50.8%",
  "ground-always": "49.5%",
  "ground-never": "49.4%",
  dot: "47.3%",
  "both-marks": "Lower than full",
  "no-prompt": "48.8%",
  "follow-mark": "",
};

const ALL = Object.keys(TRIALS);
const GROUPS = [TRAINED, ...ALL.filter((trial) => !TRAINED.includes(trial)).map((trial) => [trial])];

const average = (values: readonly number[]): number => mean(values) ?? Number.NaN;
const cell = (values: readonly number[], figure: (share: number) => string): string =>
  `${figure(average(values))} (${span(meanInterval(values), figure)})`;

/** Student's interval can reach past the ends of a rate. */
const boundedPercent = (share: number): string => percent(clamp(share, 0, 1));

export function ablationTables(results: readonly NetworkRates[]): string[] {
  const byVariant = groupBy(
    results.toSorted((a, b) => a.network - b.network),
    ({ variant }) => variant,
  );
  const ratesOf = (variant: string, trials: readonly string[]): number[] =>
    (byVariant.get(variant) ?? []).map(({ rates }) => average(trials.map((trial) => rates[trial])));
  function againstFull(variant: string, trials: readonly string[]): string {
    const full = ratesOf("full", trials);
    if (variant === "full") return cell(full, boundedPercent);
    return cell(
      ratesOf(variant, trials).map((rate, network) => rate - full[network]),
      points,
    );
  }
  const variants = Object.entries(PUBLISHED);
  return [
    markdownTable([
      ["Variant", "Published", "Ours", "Points against full"],
      ...variants.map(([variant, published]) => [
        variant,
        published,
        cell(ratesOf(variant, ALL), boundedPercent),
        variant === "full" ? "" : againstFull(variant, ALL),
      ]),
    ]),
    "By trial: the success of full, and the other variants' points against it.",
    markdownTable([
      ["Variant", "as trained", ...GROUPS.slice(1).flat()],
      ...variants.map(([variant]) => [variant, ...GROUPS.map((trials) => againstFull(variant, trials))]),
    ]),
  ];
}
