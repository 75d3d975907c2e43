import { isInconclusive, type Tally } from "../../results/summary.ts";
import { type RunSummary, run } from "../run.ts";
import { type RunOptions, readConfig } from "../setup/options.ts";
import { EXIT } from "./exit-codes.ts";
import { print, printJson, table, withProgress } from "./output.ts";

const MOST_MESSAGES = 5;

const HEADINGS = ["success", "rate", "95% interval", "subgoals", "steps", "errors"];

const percent = (share: number | null): string => (share === null ? "-" : `${(100 * share).toFixed(1)}%`);

function row(
  name: string,
  { episodes, successes, errors, successRate, interval, subgoalsReached, meanSteps }: Tally,
): (string | number)[] {
  return [
    name,
    `${successes}/${episodes - errors}`,
    percent(successRate),
    interval.map(percent).join(" to "),
    percent(subgoalsReached),
    meanSteps?.toFixed(0) ?? "-",
    errors,
  ];
}

/** In points, from the unperturbed rate on the same seeds. */
function change(tally: Tally, base: Tally): string {
  if (tally === base || tally.successRate === null || base.successRate === null) return "";
  return (100 * (tally.successRate - base.successRate)).toLocaleString("en", {
    signDisplay: "exceptZero",
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
}

function describe(summary: RunSummary): string[] {
  const { tasks, perturbations, causes, messages, digest, out, picture } = summary;
  return [
    ...table("lrrrrrr", [
      ["task", ...HEADINGS],
      ...tasks.map((task) => row(task.id, task)),
      row("overall", summary),
    ]),
    "",
    ...(perturbations.length > 1
      ? [
          ...table("lrrrrrrr", [
            ["perturbation", ...HEADINGS, "change"],
            ...perturbations.map((each) => [...row(each.name, each), change(each, perturbations[0])]),
          ]),
          "",
        ]
      : []),
    ...(Object.keys(causes).length > 0
      ? [
          `failures ${Object.entries(causes)
            .map(([cause, count]) => `${count} ${cause}`)
            .join(", ")}`,
        ]
      : []),
    ...messages
      .slice(0, MOST_MESSAGES)
      .map(
        ({ episodes, outcome, message, task, seed }) =>
          `${episodes} x ${outcome}: ${message} (first: ${task}, seed ${seed})`,
      ),
    ...(messages.length > MOST_MESSAGES ? ["More messages are in episodes.jsonl."] : []),
    `digest   ${digest}`,
    `folder   ${out}`,
    ...(picture ? [`picture  ${picture}`] : []),
  ];
}

export async function runCommand({
  config,
  ...flags
}: RunOptions & { config?: string; json?: boolean }): Promise<void> {
  const written = config === undefined ? {} : readConfig(config);
  // `--suite` and `--task` make one choice of tasks, so either flag replaces the file's.
  const choice = (flags.suite ?? flags.task) ? { suite: undefined, task: undefined } : {};
  const { json, ...options } = { ...written, ...choice, ...flags };
  const summary = await withProgress((observer) => run(options, observer));
  if (json) printJson(summary);
  else print(describe(summary));
  if (summary.errors > 0)
    console.error(
      `${summary.errors} of ${summary.episodes} episodes ended in errors. To retry them, run again with --out ${summary.out}`,
    );
  if (isInconclusive(summary)) process.exitCode = EXIT.inconclusive;
}
