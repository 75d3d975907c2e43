import { isInconclusive, type Tally } from "../../results/summary.ts";
import { type RunSummary, run } from "../run.ts";
import { type RunFlags, withConfig } from "./config.ts";
import { EXIT } from "./exit-codes.ts";
import { messageLines, points, TALLY_HEADINGS, tallyCells } from "./figures.ts";
import { print, printJson, table, withProgress } from "./output.ts";

/** From the unperturbed rate on the same seeds. */
const change = (tally: Tally, base: Tally): string =>
  tally === base || tally.successRate === null || base.successRate === null
    ? ""
    : points(tally.successRate - base.successRate);

const usageLine = ({ queries, refused, unusable, inputTokens, outputTokens, calls }: RunSummary): string =>
  `model    ${queries} queries, ${refused} refused, ${unusable} unusable; ${inputTokens} tokens in, ${outputTokens} out; ${calls.sent} sent now, ${calls.cached} from the cache`;

function describe(summary: RunSummary): string[] {
  const { tasks, perturbations, causes, messages, oracleParts, digest, out, picture } = summary;
  const failures = Object.entries(causes).map(([cause, count]) => `${count} ${cause}`);
  return [
    ...table("lrrrrrr", [
      ["task", ...TALLY_HEADINGS],
      ...tasks.map((task) => [task.id, ...tallyCells(task)]),
      ["overall", ...tallyCells(summary)],
    ]),
    "",
    ...(perturbations.length > 1
      ? [
          ...table("lrrrrrrr", [
            ["perturbation", ...TALLY_HEADINGS, "change"],
            ...perturbations.map((each) => [each.name, ...tallyCells(each), change(each, perturbations[0])]),
          ]),
          "",
        ]
      : []),
    ...(failures.length > 0 ? [`failures ${failures.join(", ")}`] : []),
    ...messageLines(messages),
    ...(summary.queries > 0 ? [usageLine(summary)] : []),
    `oracles  ${oracleParts.join(", ") || "none"}`,
    `digest   ${digest}`,
    `folder   ${out}`,
    ...(picture ? [`picture  ${picture}`] : []),
  ];
}

export async function runCommand(flags: RunFlags): Promise<void> {
  const { json, ...options } = withConfig(flags);
  const summary = await withProgress((observer) => run(options, observer));
  if (json) printJson(summary);
  else print(describe(summary));
  if (summary.errors > 0)
    console.error(
      `${summary.errors} of ${summary.episodes} episodes ended in errors. To retry them, run again with --out ${summary.out}`,
    );
  if (isInconclusive(summary)) process.exitCode = EXIT.inconclusive;
}
