// A table of runs as cells of plain text, and as Markdown.
import type { Table } from "../formats/comparison.ts";
import { changeCells, hasStrictRate, percent, pValue, span } from "../formats/figures.ts";
import { list, page, table, text } from "../formats/markdown.ts";
import type { Rate, Row, RunTable } from "./table.ts";
import {
  factRows,
  OWN_EPISODES,
  ratesLegend,
  STRICT_ROW,
  strictOf,
  taskFindings,
  testsLegend,
  verdictWords,
  withLeaderSecond,
} from "./words.ts";

function rateCell(rate: Rate | null): string {
  if (!rate) return "-";
  const { successes, episodes, successRate, interval, sameEpisodes } = rate;
  const bounds = span(interval, (share) => (100 * share).toFixed(1));
  return `${successes}/${episodes} ${percent(successRate)} (${bounds})${sameEpisodes ? "" : ` ${OWN_EPISODES}`}`;
}

const rateRows = (label: string, { rates }: Row): string[][] => [
  [label, ...rates.map(rateCell)],
  ...(rates.some(hasStrictRate) ? [[STRICT_ROW, ...rates.map(strictOf).map(rateCell)]] : []),
];

export const ratesTable = ({ runs, tasks, overall }: RunTable): Table => ({
  aligns: `l${"r".repeat(runs.length)}`,
  rows: [
    ["run", ...runs.map(({ label }) => label)],
    ...factRows(runs),
    ...tasks.flatMap((task) => rateRows(task.label, task)),
    ...rateRows("overall", overall),
  ],
});

/** Every overall test, and the tasks' leads that are beyond chance. Undefined if there is none. */
export function testsTable(found: RunTable): Table | undefined {
  const findings = [...found.overall.tests.map((test) => ({ row: "overall", test })), ...taskFindings(found)];
  if (findings.length === 0) return undefined;
  return {
    aligns: "lllrrrrrl",
    rows: [
      ["task", "run", "against", "won", "lost", "gain", "95% interval", "adjusted p", "verdict"],
      ...findings.map(({ row, test: asGiven }) => {
        const test = withLeaderSecond(asGiven);
        const labels = test.runs.toReversed().map((place) => found.runs[place].label);
        const { won, lost, adjustedP } = test;
        return [row, ...labels, won, lost, ...changeCells(test), pValue(adjustedP), verdictWords(test)];
      }),
    ],
  };
}

export function tableMarkdown(found: RunTable): string {
  const tests = testsTable(found);
  return page(
    "## tableloop: runs side by side",
    table(ratesTable(found)),
    text(ratesLegend(found)),
    list(found.notes.map((note) => ["note", note])),
    tests && table(tests),
    text(testsLegend(found).join(" ")),
    list(found.runs.map(({ label, out }) => ["folder", `${label} is ${out}`])),
  );
}
