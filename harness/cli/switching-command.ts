import { GAIN_HEADINGS, gainCells, oraclesCell, tallyColumns } from "../../results/formats/figures.ts";
import { isInconclusive } from "../../results/summary.ts";
import {
  compareSwitching,
  type SwitchingComparison,
  type SwitchingOptions,
} from "../diagnose/compare-switching.ts";
import { type RunFlags, withConfig } from "./config.ts";
import { EXIT } from "./exit-codes.ts";
import { messageLines } from "./messages.ts";
import { printResult, table } from "./output.ts";
import { inFolder } from "./resumable.ts";

function describe({ rules }: SwitchingComparison): string[] {
  const { headings, aligns, cells } = tallyColumns(rules.map(({ run }) => run));
  return [
    ...table(`l${aligns}rrrrrl`, [
      ["rule", ...headings, "queries", "refused", "unusable", ...GAIN_HEADINGS, "oracles"],
      ...rules.map(({ rule, run, paired }) => [
        rule,
        ...cells(run),
        run.queries,
        run.refused,
        run.unusable,
        ...gainCells(paired),
        oraclesCell(run),
      ]),
    ]),
    ...messageLines(rules.flatMap(({ run }) => run.messages)),
    `system   ${rules[0].run.name}`,
    ...(rules[0].run.setup ? [`setup    ${rules[0].run.setup}`] : []),
  ];
}

export async function switchingCommand(flags: RunFlags & SwitchingOptions): Promise<void> {
  const { json, ...options } = withConfig(flags);
  const result = await inFolder(options, "switching-", (out, observer) =>
    compareSwitching({ ...options, out }, observer),
  );
  printResult(result, json, describe);
  if (result.rules.some(({ run }) => isInconclusive(run))) process.exitCode = EXIT.inconclusive;
}
