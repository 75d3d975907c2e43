// A table of runs as CSV, with a line for each rate and for each test.
import { stringify } from "csv-stringify/sync";
import { hasStrictRate, oraclesCell, STANDARD_SETUP } from "../formats/figures.ts";
import type { Row, RunTable } from "./table.ts";

const COLUMNS = [
  ...["kind", "scope", "task", "run", "system", "oracles", "against", "episodes", "successes", "successRate"],
  ...["gain", "low", "high", "sameEpisodes", "won", "lost", "p", "adjustedP", "verdict", "terms"],
  ...["stepLimit", "instruction", "renderer", "physics", "goalRules", "folder", "notes"],
];

/** They come last, and only with imported tasks, so the others keep their places. */
const STRICT_COLUMNS = ["strictSuccesses", "strictRate", "strictLow", "strictHigh"];

function linesOf({ runs }: RunTable, { rates, tests }: Row, where: object): object[] {
  const about = (place: number): object => {
    const { label, name, conditions, out, setup = STANDARD_SETUP } = runs[place];
    return {
      ...where,
      run: label,
      system: name,
      oracles: oraclesCell(runs[place]),
      ...conditions,
      folder: out,
      setup,
    };
  };
  const bounds = ([low, high]: readonly number[]): object => ({ low, high });
  return [
    ...rates.flatMap((rate, place) =>
      rate
        ? {
            kind: "rate",
            ...about(place),
            ...rate,
            ...bounds(rate.interval),
            strictLow: rate.strictInterval?.[0],
            strictHigh: rate.strictInterval?.[1],
            notes: runs[place].notes.join(" "),
          }
        : [],
    ),
    ...tests.map(({ runs: [first, second], pairs, terms, ...test }) => ({
      kind: "test",
      ...about(second),
      against: runs[first].label,
      episodes: pairs,
      ...test,
      ...bounds(test.interval),
      terms: terms.join(", "),
    })),
  ];
}

export const tableCsv = (table: RunTable): string =>
  stringify(
    [
      ...table.tasks.flatMap((row) => linesOf(table, row, { scope: "task", task: row.label })),
      ...linesOf(table, table.overall, { scope: "overall" }),
    ],
    {
      header: true,
      columns: [
        ...COLUMNS,
        ...(table.tasks.some(({ rates }) => rates.some(hasStrictRate)) ? STRICT_COLUMNS : []),
        ...(table.runs.some(({ setup }) => setup) ? ["setup"] : []),
      ],
      escape_formulas: true,
      // Where a spreadsheet splits at semicolons, one in a name would start a cell.
      quoted_match: ";",
      cast: {
        boolean: String,
        // The file may be printed to a terminal. Leading space would hide a formula from the escape.
        string: (value) => value.replace(/\p{Cc}/gu, " ").trim(),
      },
    },
  );
