import { GAIN_HEADINGS, gainCells, oraclesCell, tallyColumns } from "../../results/formats/figures.ts";
import type { BlameResult } from "../../results/statistics/bottleneck.ts";
import { type BlameOptions, blame } from "../diagnose/blame/blame.ts";
import { EXIT } from "./exit-codes.ts";
import { markResumable } from "./interrupt.ts";
import { messageLines } from "./messages.ts";
import { printResult, table, withProgress } from "./output.ts";

function describe({ run, swaps, verdict }: BlameResult): string[] {
  const { headings, aligns, cells } = tallyColumns([run]);
  return [
    ...table(`l${aligns}rrl`, [
      ["oracle for", ...headings, ...GAIN_HEADINGS, "oracles"],
      ["(the run)", ...cells(run), ...gainCells(null), oraclesCell(run)],
      ...swaps.flatMap(({ part, run, paired }) =>
        run ? [[part, ...cells(run), ...gainCells(paired), oraclesCell(run)]] : [],
      ),
    ]),
    "",
    ...swaps.flatMap(({ part, run, note }) =>
      note ? [`${part}${run ? "" : " is not swapped"}: ${note}`] : [],
    ),
    ...messageLines(
      swaps.flatMap(({ run }) => run?.messages ?? []).filter(({ outcome }) => outcome === "error"),
    ),
    `system   ${run.name}`,
    ...(run.setup ? [`setup    ${run.setup}`] : []),
    verdict,
  ];
}

export async function blameCommand(
  folder: string,
  { json, ...options }: BlameOptions & { json?: boolean },
): Promise<void> {
  markResumable();
  const result = await withProgress((observer) => blame(folder, options, observer));
  printResult(result, json, describe);
  if (result.inconclusive) process.exitCode = EXIT.inconclusive;
}
