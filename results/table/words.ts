// The wording of a table of runs, for the terminal, Markdown and the report alike.
import { hasStrictRate, oraclesCell, STANDARD_SETUP } from "../formats/figures.ts";
import type { Column } from "./columns.ts";
import type { Rate, RunTable } from "./table.ts";
import type { PairedTest } from "./tests.ts";

/** Marks a rate that rests on its run's own episodes. Not an asterisk, which papers use for significance. */
export const OWN_EPISODES = "†";

/** Heads the strict rates of the row above it. */
export const STRICT_ROW = "↳ strict";

/** The strict figures in the place of the usual ones, if there are any. */
export function strictOf(rate: Rate | null): Rate | null {
  const {
    strictSuccesses: successes = 0,
    strictRate: successRate = 0,
    strictInterval: interval,
  } = rate ?? {};
  return rate && interval ? { ...rate, successes, successRate, interval } : null;
}

const CONDITIONS: Record<keyof Column["conditions"], string> = {
  stepLimit: "step limit",
  instruction: "instruction",
  renderer: "renderer",
  physics: "physics",
  goalRules: "goal rules",
};

/** The rows above the rates: each run's system and oracles, and any condition in which the runs differ. */
export const factRows = (runs: readonly Column[]): string[][] => [
  ["system", ...runs.map(({ name }) => name)],
  ["oracles", ...runs.map(oraclesCell)],
  ...(runs.some(({ setup }) => setup) ? [["setup", ...runs.map(({ setup = STANDARD_SETUP }) => setup)]] : []),
  ...(Object.keys(CONDITIONS) as (keyof typeof CONDITIONS)[])
    .map((key) => [CONDITIONS[key], ...runs.map(({ conditions }) => conditions[key])])
    .filter(([, ...values]) => new Set(values).size > 1),
];

/** The same test, with the run that is ahead as the second. */
export function withLeaderSecond(test: PairedTest): PairedTest {
  const { runs, gain, interval, won, lost } = test;
  if (gain >= 0) return test;
  const [low, high] = interval;
  return { ...test, runs: [runs[1], runs[0]], gain: -gain, interval: [-high, -low], won: lost, lost: won };
}

export const verdictWords = ({ verdict, terms }: PairedTest): string =>
  verdict === "undecided" || terms.length === 0 ? verdict : `${verdict}, with ${terms.join(", ")}`;

export interface Finding {
  row: string;
  test: PairedTest;
}

/** The tasks' leads that chance does not explain. */
export const taskFindings = ({ tasks }: RunTable): Finding[] =>
  tasks.flatMap(({ label, tests }) =>
    tests.filter(({ verdict }) => verdict !== "undecided").map((test) => ({ row: label, test })),
  );

export function ratesLegend({ overall, tasks }: RunTable): string {
  const hasOwn = [overall, ...tasks].some(({ rates }) => rates.some((rate) => rate && !rate.sameEpisodes));
  const legend = hasOwn
    ? `Success rates, with 95% intervals. A rate marked ${OWN_EPISODES} rests on its run's own episodes, and cannot be compared. The others in a row rest on the same episodes.`
    : "Success rates, with 95% intervals. The rates in a row rest on the same episodes.";
  return tasks.some(({ rates }) => rates.some(hasStrictRate))
    ? `${legend} A strict success also lasts once the hand lets go.`
    : legend;
}

export function testsLegend({ overall, tasks }: RunTable): string[] {
  const tests = [overall, ...tasks].flatMap((row) => row.tests);
  if (tests.length === 0) return [];
  return [
    "Tests are paired. The p-values are adjusted for the whole table (overall by Holm; tasks by Benjamini-Hochberg within two runs, and by Bonferroni across them), so that equal systems are called different at most 5% of the time. Intervals are not adjusted.",
    "A task is listed only where a lead is beyond chance. Undecided does not mean equal.",
    ...(tests.some(({ verdict }) => verdict === "unequal terms")
      ? [
          "A lead on unequal terms is not called a difference. If the terms are the experiment, give --allow-easier.",
        ]
      : []),
  ];
}
