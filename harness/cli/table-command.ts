import type { RunTable } from "../../results/table/table.ts";
import { ratesTable, testsTable } from "../../results/table/text.ts";
import { ratesLegend, testsLegend } from "../../results/table/words.ts";
import { type TableOptions, table } from "../table.ts";
import { table as aligned, printResult } from "./output.ts";

/** More runs than this would wrap in a terminal, so they go in further blocks. */
const RUNS_PER_BLOCK = 3;
/** This limits only the terminal. The files and the JSON list every test. */
const MOST_TESTS = 100;

function rateLines(found: RunTable): string[] {
  const { aligns, rows } = ratesTable(found);
  const lines: string[] = [];
  for (let first = 1; first <= found.runs.length; first += RUNS_PER_BLOCK) {
    const block = rows.map((row) => [row[0], ...row.slice(first, first + RUNS_PER_BLOCK)]);
    lines.push(...aligned(aligns, block), "");
  }
  return lines;
}

function testLines(found: RunTable): string[] {
  const { aligns = "", rows = [] } = testsTable(found) ?? {};
  const more = rows.length - 1 - MOST_TESTS;
  return [
    ...(rows.length > 0 ? ["", ...aligned(aligns, rows.slice(0, 1 + MOST_TESTS))] : []),
    ...(more > 0 ? [`and ${more} more: see --markdown, --csv or --json`] : []),
    ...testsLegend(found).flatMap((sentence, i) => (i === 0 ? ["", sentence] : sentence)),
  ];
}

export async function tableCommand(
  folders: string[],
  { json, ...options }: TableOptions & { json?: boolean },
): Promise<void> {
  printResult(await table(folders, options), json, (found) => [
    ...rateLines(found),
    ratesLegend(found),
    ...found.notes.map((note) => `note: ${note}`),
    ...testLines(found),
    "",
    ...found.runs.map(({ label, out }) => `${label} is ${out}`),
  ]);
}
