// Results as JUnit XML. It has a failure or an error only if the command's exit code is not 0, so that a CI system gives one verdict.
import builder from "xmlbuilder";
import type { Comparison } from "../gate/comparison.ts";
import { isInconclusive, type Summary, type Tally } from "../summary.ts";
import type { SystemLabel } from "../system.ts";
import { flipSentence, pairsIn, remarks, taskSentence } from "./comparison.ts";
import { hasStrictRate, percent, points, span, strictFigure, systemSentence } from "./figures.ts";

interface Case {
  group: string;
  name: string;
  problem?: "failure" | "error";
  /** The first is the problem's message. */
  lines: string[];
}

const MOST_FLIPS = 20;

function junit(cases: readonly Case[]): string {
  const count = (kind: Case["problem"]): number => cases.filter(({ problem }) => problem === kind).length;
  const totals = {
    name: "tableloop",
    tests: cases.length,
    failures: count("failure"),
    errors: count("error"),
  };
  const root = builder
    .create("testsuites", { encoding: "UTF-8", invalidCharReplacement: "\uFFFD" })
    .att(totals);
  const suite = root.ele("testsuite", totals);
  for (const { group, name, problem, lines } of cases) {
    const element = suite.ele("testcase", { classname: `tableloop.${group}`, name });
    (problem ? element.ele(problem, { message: lines[0] }) : element.ele("system-out")).txt(lines.join("\n"));
  }
  return `${root.end({ pretty: true })}\n`;
}

export function comparisonJunit(comparison: Comparison): string {
  const { verdict, reason, success, strict, tasks, flipped } = comparison;
  const lost = flipped.filter(({ change }) => change === "lost");
  return junit([
    {
      group: "gate",
      name: "verdict",
      problem: ({ pass: undefined, regression: "failure", undecided: "error" } as const)[verdict],
      lines: [
        reason,
        `Success changed by ${points(success.gain)} points (${span(success.interval, points)}) over ${pairsIn(success)}.`,
        ...(strict
          ? [`The strict rate changed by ${points(strict.gain)} points (${span(strict.interval, points)}).`]
          : []),
        ...remarks(comparison).map((remark) => remark.join(": ")),
      ],
    },
    ...tasks.map(
      (task): Case => ({
        group: "tasks",
        name: task.id,
        problem: verdict === "regression" && task.moved === "worse" ? "failure" : undefined,
        lines: [
          taskSentence(task),
          ...lost
            .filter((flip) => flip.task === task.id)
            .slice(0, MOST_FLIPS)
            .map((flip) => `lost: ${flipSentence(flip)}`),
        ],
      }),
    ),
  ]);
}

function rateSentence(tally: Tally): string {
  const { successes, episodes, errors, successRate, interval } = tally;
  const strict = hasStrictRate(tally) ? ` The strict rate is ${strictFigure(tally)}.` : "";
  return `${successes} of ${episodes - errors} succeeded: ${percent(successRate)} (${span(interval, percent)}).${strict} ${errors} ended in errors.`;
}

/** With no baseline there is no rate to fall short of, so only errors count against a run. */
export const summaryJunit = (summary: Summary & SystemLabel): string =>
  junit([
    {
      group: "run",
      name: "overall",
      problem: isInconclusive(summary) ? "error" : undefined,
      lines: [rateSentence(summary), `system: ${systemSentence(summary)}`, `digest: ${summary.digest}`],
    },
    ...summary.tasks.map(
      (task): Case => ({
        group: "tasks",
        name: task.id,
        problem: isInconclusive(summary) && isInconclusive(task) ? "error" : undefined,
        lines: [rateSentence(task)],
      }),
    ),
  ]);
