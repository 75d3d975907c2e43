import { oraclesCell, points, tallyColumns } from "../../results/formats/figures.ts";
import { readManifest } from "../../results/store/run-folder.ts";
import { isInconclusive, type Tally } from "../../results/summary.ts";
import { COMMAND } from "../../sim/command-name.ts";
import { quoted } from "../command-line.ts";
import { type MergeOptions, merge } from "../run/merge.ts";
import { run } from "../run/run.ts";
import type { RunSummary } from "../run/summary.ts";
import { type RunFlags, withConfig } from "./config.ts";
import { EXIT } from "./exit-codes.ts";
import { comparisonLines, VERDICT_EXITS } from "./gate-commands.ts";
import { messageLines } from "./messages.ts";
import { printResult, table } from "./output.ts";
import { inFolder } from "./resumable.ts";

/** The change in success rate from the unperturbed episodes on the same seeds. */
const change = (tally: Tally, base: Tally): string =>
  tally === base || tally.successRate === null || base.successRate === null
    ? ""
    : points(tally.successRate - base.successRate);

const usageLine = ({ queries, refused, unusable, inputTokens, outputTokens, calls }: RunSummary): string =>
  `model    ${queries} queries, ${refused} refused, ${unusable} unusable; ${inputTokens} tokens in, ${outputTokens} out; ${calls.sent} sent now, ${calls.cached} from the cache`;

function describe(summary: RunSummary): string[] {
  const { tasks, perturbations, causes, messages, name, digest, out, picture } = summary;
  const failures = Object.entries(causes).map(([cause, count]) => `${count} ${cause}`);
  const { headings, aligns, cells } = tallyColumns([summary]);
  return [
    ...table(`l${aligns}`, [
      ["task", ...headings],
      ...tasks.map((task) => [task.id, ...cells(task)]),
      ["overall", ...cells(summary)],
    ]),
    "",
    ...(perturbations.length > 1
      ? [
          ...table(`l${aligns}r`, [
            ["perturbation", ...headings, "change"],
            ...perturbations.map((each) => [each.name, ...cells(each), change(each, perturbations[0])]),
          ]),
          "",
        ]
      : []),
    ...(failures.length > 0 ? [`failures ${failures.join(", ")}`] : []),
    ...messageLines(messages),
    ...(summary.queries > 0 ? [usageLine(summary)] : []),
    `system   ${name}`,
    `oracles  ${oraclesCell(summary)}`,
    ...(summary.setup ? [`setup    ${summary.setup}`] : []),
    `digest   ${digest}`,
    `folder   ${out}`,
    ...(picture ? [`picture  ${picture}`] : []),
  ];
}

const resumeFlags = ({ out, name }: RunSummary): string => `--out ${quoted(out)} --name ${quoted(name)}`;

function show(summary: RunSummary, json: boolean | undefined, retry: string): void {
  const { comparison, errors, episodes } = summary;
  printResult(summary, json, () => [
    ...describe(summary),
    ...(comparison ? ["", ...comparisonLines(comparison)] : []),
  ]);
  if (errors > 0) console.error(`${errors} of ${episodes} episodes ended in errors. To retry them, ${retry}`);
  if (comparison) process.exitCode = VERDICT_EXITS[comparison.verdict];
  else if (isInconclusive(summary)) process.exitCode = EXIT.inconclusive;
}

export async function runCommand(flags: RunFlags): Promise<void> {
  const { json, ...options } = withConfig(flags);
  const summary = await inFolder(options, "", (out, observer) => run({ ...options, out }, observer));
  show(summary, json, `run again with ${resumeFlags(summary)}`);
  const { planner, grounding } = readManifest(summary.out).settings;
  if (Object.keys(summary.causes).length > 0 && [planner, grounding].includes("learned"))
    console.error(
      `A failure can be any part's, and not the policy's. To find which: ${COMMAND} blame ${quoted(summary.out)}`,
    );
}

export async function mergeCommand(
  folders: string[],
  { json, ...options }: MergeOptions & { json?: boolean },
): Promise<void> {
  const summary = await inFolder(options, "merged-", (out, observer) =>
    merge(folders, { ...options, out }, observer),
  );
  show(summary, json, `give the run's command without --shard, and with ${resumeFlags(summary)}`);
}
