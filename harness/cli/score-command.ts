import { oraclesCell, percent, span } from "../../results/formats/figures.ts";
import { isInconclusive } from "../../results/summary.ts";
import type { ScoreKind } from "../benchmarks/score/kinds.ts";
import type { ScoreOptions } from "../benchmarks/score/options.ts";
import { type ScoreResult, score } from "../benchmarks/score/score.ts";
import { quoted } from "../command-line.ts";
import { EXIT } from "./exit-codes.ts";
import { printResult, table, withProgress } from "./output.ts";
import { withResumeHint } from "./resumable.ts";

const spaced = (name: string): string => name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);

function describe(result: ScoreResult): string[] {
  const { kind, rates, groups, rows, errors, unanswered, skipped, queries, refused, unusable } = result;
  // The mean over groups is not defined for a single group, so it gets no column.
  const names = Object.keys(rates).filter((name) => name !== "mean");
  const each = (tokens: number): string => (tokens / queries).toFixed(0);
  const byGroup = groups.map((group) => [
    group.name,
    group.rows,
    ...names.map((name) => percent(group.rates[name]?.rate ?? null)),
  ]);
  return [
    ...table("lrrrr", [
      [kind, "count", "rate", "95% interval", "baseline"],
      ...Object.entries(rates).map(([name, { hits, count, rate, interval, baseline }]) => [
        spaced(name),
        `${hits}/${count}`,
        percent(rate),
        span(interval, percent),
        percent(baseline),
      ]),
    ]),
    "",
    ...(groups.length > 0 ? [...table("lrrrrrr", [["", "rows", ...names.map(spaced)], ...byGroup]), ""] : []),
    `rows      ${rows}: ${unanswered} unanswered, ${errors} errors${skipped > 0 ? `. ${skipped} more do not apply` : ""}`,
    ...(queries > 0
      ? [
          `queries   ${queries}: ${refused} refused, ${unusable} unusable; ${each(result.inputTokens)} tokens in and ${each(result.outputTokens)} out for each`,
        ]
      : []),
    `system    ${result.name}`,
    `oracles   ${oraclesCell(result)}`,
    `baseline  ${result.baselineAnswer}`,
    `answers   ${result.answers}`,
  ];
}

export async function scoreCommand(
  kind: string,
  dataset: string,
  { json, ...options }: ScoreOptions & { json?: boolean },
): Promise<void> {
  const name = kind.toLowerCase().replace("_", "-") as ScoreKind;
  // What a user's module prints must not mix with the results on stdout.
  const { write } = process.stdout;
  process.stdout.write = process.stderr.write.bind(process.stderr);
  const result = await withProgress(
    (observer) => score(name, dataset, options, withResumeHint(observer, options.name)),
    "rows",
  ).finally(() => {
    process.stdout.write = write;
  });
  printResult(result, json, describe);
  if (result.errors > 0)
    console.error(
      `${result.errors} rows ended in errors. The same command, with --name ${quoted(result.name)}, asks about them again`,
    );
  if (isInconclusive({ errors: result.errors, episodes: result.rows })) process.exitCode = EXIT.inconclusive;
}
