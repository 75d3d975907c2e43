// Results as GitHub's Markdown, for a job's summary or a comment.
import type { Comparison } from "../gate/comparison.ts";
import type { Trend } from "../gate/trend.ts";
import type { Summary } from "../summary.ts";
import type { SystemLabel } from "../system.ts";
import { overallTable, remarks, type Table, taskTable, trendTable } from "./comparison.ts";
import { listCounts, systemSentence, tallyColumns, VERDICTS } from "./figures.ts";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** For text within a line: no markup, table cell, formula or line break can start in it. */
export const text = (value: string | number): string =>
  String(value)
    .replace(/\p{Cc}/gu, " ")
    .replace(/[&<>\\`*_[\]|~$]/g, (sign) => ENTITIES[sign] ?? `\\${sign}`);

export function table({ aligns, rows: [headings, ...rows] }: Table): string {
  const rule = [...aligns].map((align) => (align === "r" ? "--:" : ":--"));
  return [headings.map(text), rule, ...rows.map((row) => row.map(text))]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

export const list = (items: [label: string, value: string][]): string =>
  items.map(([label, value]) => `- **${label}:** ${text(value)}`).join("\n");

export const page = (...blocks: (string | undefined)[]): string => `${blocks.filter(Boolean).join("\n\n")}\n`;

export function comparisonMarkdown(comparison: Comparison): string {
  const tasks = taskTable(comparison);
  const [reason, ...command] = comparison.reason.split("\n");
  return page(
    `## tableloop: ${VERDICTS[comparison.verdict]}`,
    text(reason),
    // An indented block is literal, whatever the command holds.
    command.length > 0
      ? command.map((line) => `    ${line.replace(/\p{Cc}/gu, " ").trim()}`).join("\n")
      : undefined,
    table(overallTable(comparison)),
    tasks && table(tasks),
    list(remarks(comparison)),
  );
}

export function summaryMarkdown(summary: Summary & SystemLabel): string {
  const { headings, aligns, cells } = tallyColumns([summary]);
  return page(
    `## tableloop: ${summary.successes} of ${summary.episodes - summary.errors} episodes succeeded`,
    table({
      aligns: `l${aligns}`,
      rows: [
        ["task", ...headings],
        ...summary.tasks.map((task) => [task.id, ...cells(task)]),
        ["overall", ...cells(summary)],
      ],
    }),
    list([
      ["system", systemSentence(summary)],
      ["failures", listCounts(summary.causes) || "none"],
      ["digest", summary.digest],
    ]),
  );
}

export const trendMarkdown = (trend: Trend): string =>
  page(
    "## tableloop: trend",
    table(trendTable(trend)),
    list(trend.unreadable.map(({ message }) => ["left out", message])),
  );
