// How often a table calls runs different, in seeded simulations.
import { simulateTable } from "../support/made-up-tables.js";

/** The tests use the seeds below this. */
const FIRST_SEED = 10_000;
const CASES = [
  { tables: 4000, runs: 2, tasks: 1, seeds: 50 },
  { tables: 4000, runs: 2, tasks: 10, seeds: 20 },
  { tables: 2000, runs: 2, tasks: 10, seeds: 20, perturbed: true },
  { tables: 2000, runs: 2, tasks: 10, seeds: 20, errors: 0.06 },
  { tables: 1000, runs: 10, tasks: 10, seeds: 20 },
  { tables: 500, runs: 10, tasks: 5, seeds: 20, perturbed: true },
  { tables: 500, runs: 2, tasks: 10, seeds: 20, lead: 0.2 },
  { tables: 200, runs: 10, tasks: 10, seeds: 20, lead: 0.2 },
];

export const measure = () => ({
  cases: CASES.map((each) => {
    const tables = Array.from({ length: each.tables }, (_, i) => simulateTable(each, FIRST_SEED + i));
    const different = tables.filter((table) => table[each.lead ? "firstTwo" : "anywhere"]).length;
    return { ...each, different: different / each.tables };
  }),
});

const title = ({ runs, tasks, seeds, perturbed, errors, lead }) =>
  [
    `${runs} runs of ${tasks} x ${seeds} scenes`,
    lead ? `one ${100 * lead} points ahead` : "equal",
    ...(perturbed ? ["4 copies of each scene"] : []),
    ...(errors ? [`${100 * errors}% of one's failures are errors`] : []),
  ].join(", ");

export const describe = ({ cases }) => [
  "% of tables with any difference among equal systems, or that find a real lead overall",
  ...cases.map(
    (each) => `  ${title(each).padEnd(68)}${(100 * each.different).toFixed(1).padStart(6)} of ${each.tables}`,
  ),
];
