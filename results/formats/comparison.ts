// A comparison and a trend as tables of plain text, for the terminal and Markdown alike.
import type { Comparison, Flip, TaskComparison } from "../gate/comparison.ts";
import type { Trend } from "../gate/trend.ts";
import { nameOf } from "../record.ts";
import { listFirstFew } from "../store/manifest.ts";
import {
  changeCells,
  counted,
  findingOf,
  oraclesCell,
  percent,
  points,
  pValue,
  systemSentence,
  tallyColumns,
} from "./figures.ts";

/** The first row has the headings. `aligns` has an "l" or an "r" for each column. */
export interface Table {
  aligns: string;
  rows: (string | number)[][];
}

/** These limit only the text. The JSON lists everything. */
const MOST_TASKS = 20;
const MOST_FLIPS = 10;

export const overallTable = ({ baseline, candidate, success, strict, progress }: Comparison): Table => ({
  aligns: "lrrrr",
  rows: [
    [pairsIn(success), "baseline", "candidate", "change", "95% interval"],
    ["success", percent(baseline.successRate), percent(candidate.successRate), ...changeCells(success)],
    ...(strict
      ? [
          [
            "strict success",
            percent(baseline.strictRate),
            percent(candidate.strictRate),
            ...changeCells(strict),
          ],
        ]
      : []),
    [
      "subgoals reached",
      percent(baseline.subgoalsReached),
      percent(candidate.subgoalsReached),
      ...changeCells(progress),
    ],
  ],
});

export function taskSentence(task: TaskComparison): string {
  const { baseline, candidate, pairs, lost, won, adjustedP } = task;
  const finding = findingOf(task);
  return `${baseline}/${pairs} before, ${candidate}/${pairs} now; ${lost} lost, ${won} won; adjusted p ${pValue(adjustedP)}${finding ? `: ${finding}` : ""}`;
}

/** Every task with a finding, and the others with flipped episodes while there is room. */
export function taskTable({ tasks }: Comparison): Table | undefined {
  const marked = tasks.filter(findingOf);
  const others = tasks.filter((task) => !findingOf(task) && task.lost + task.won > 0);
  const shown = [...marked, ...others].slice(0, Math.max(MOST_TASKS, marked.length));
  if (shown.length === 0) return undefined;
  return {
    aligns: "lrrrrrrl",
    rows: [
      ["task", "baseline", "candidate", "lost", "won", "change", "adjusted p", "moved"],
      ...shown.map((task) => [
        task.id,
        `${task.baseline}/${task.pairs}`,
        `${task.candidate}/${task.pairs}`,
        task.lost,
        task.won,
        points(task.gain),
        pValue(task.adjustedP),
        findingOf(task) ?? "",
      ]),
    ],
  };
}

/** The cause of an episode that was won is the baseline's. */
export const flipSentence = (flip: Flip): string =>
  `${nameOf(flip)}${flip.cause ? ` (${flip.change === "won" ? "was " : ""}${flip.cause})` : ""}`;

/** The lines below a comparison's tables, each with a label and a text. */
export function remarks(comparison: Comparison): [string, string][] {
  const { tasks, flipped, differences, changedTasks, baseline, candidate } = comparison;
  // The episodes of the task that fell most come first.
  const ranks = new Map(tasks.map(({ id }, rank) => [id, rank]));
  const flips = (change: Flip["change"]): string => {
    const own = flipped.filter((flip) => flip.change === change);
    const first = own
      .sort((a, b) => (ranks.get(a.task) ?? 0) - (ranks.get(b.task) ?? 0))
      .slice(0, MOST_FLIPS);
    return own.length === 0
      ? ""
      : `${own.length}: ${first.map(flipSentence).join("; ")}${own.length > first.length ? "; ..." : ""}`;
  };
  const unpaired = baseline.unpaired + candidate.unpaired > 0;
  const all: [string, string][] = [
    ["lost", flips("lost")],
    ["won", flips("won")],
    ["differs", listFirstFew(differences) || "nothing, by the manifests"],
    ["left out", changedTasks.length > 0 ? `tasks that changed: ${listFirstFew(changedTasks, ", ")}` : ""],
    [
      "unpaired",
      unpaired
        ? `${counted(baseline.unpaired, "episode")} of the baseline, ${candidate.unpaired} of the candidate`
        : "",
    ],
    ["baseline", `${baseline.out}: ${systemSentence(baseline)}`],
    ["candidate", `${candidate.out}: ${systemSentence(candidate)}`],
  ];
  return all.filter(([, text]) => text);
}

const MOST_DIFFERENCES = 3;

export function trendTable({ nights }: Trend): Table {
  const { headings, aligns, cells } = tallyColumns(nights, { brief: true });
  return {
    aligns: `llll${aligns}rll`,
    rows: [
      ["night", "started (UTC)", "system", "oracles", ...headings, "vs baseline", "gate", "notes"],
      ...nights.map((night) => [
        night.name,
        night.createdAt.slice(0, 16).replace("T", " "),
        night.system.name,
        oraclesCell(night.system),
        ...cells(night),
        night.gate ? points(night.gate.success.gain) : "",
        night.gate?.verdict ?? "",
        [
          ...(night.baseline ? [night.baseline === "current" ? "the baseline" : "an earlier baseline"] : []),
          ...(night.system.setup ? [`setup ${night.system.setup}`] : []),
          ...(night.episodes < night.planned ? [`${night.episodes} of ${night.planned} episodes`] : []),
          ...(night.errors > 0 ? [`${night.errors} errors`] : []),
          ...night.differences.slice(0, MOST_DIFFERENCES),
          ...(night.differences.length > MOST_DIFFERENCES ? ["..."] : []),
        ].join("; "),
      ]),
    ],
  };
}

export const pairsIn = ({ pairs }: Comparison["success"]): string => counted(pairs, "pair", String);
