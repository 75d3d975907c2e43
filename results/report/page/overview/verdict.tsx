import type { ComponentChildren, JSX } from "preact";
import {
  count,
  counted,
  hasStrictRate,
  percent,
  points,
  span,
  strictSpan,
  successesOf,
  VERDICTS,
} from "../../../formats/figures.ts";
import type { ReportData } from "../../data.ts";
import { Command } from "../command.tsx";
import { System, toneOf } from "../parts.tsx";
import { linkTo } from "../route.ts";

interface FigureProps {
  label: string;
  value: ComponentChildren;
  note: ComponentChildren;
}

const Figure = ({ label, value, note }: FigureProps): JSX.Element => (
  <div>
    <dt>{label}</dt>
    <dd class="value">{value}</dd>
    <dd class="faint">{note}</dd>
  </div>
);

const Strict = ({ summary }: Pick<ReportData, "summary">): JSX.Element | null =>
  hasStrictRate(summary) ? (
    <Figure label="Strict success" value={percent(summary.strictRate)} note={strictSpan(summary)} />
  ) : null;

/** The run's own rate comes first. Its rate on the pairs can be another, as when the baseline has fewer seeds. */
function Compared({
  comparison,
  summary,
}: Required<Pick<ReportData, "comparison" | "summary">>): JSX.Element {
  const { baseline, candidate, success } = comparison;
  return (
    <dl>
      <Figure
        label="Success of this run"
        value={percent(summary.successRate)}
        note={`${count(summary.successes)} of ${counted(summary.episodes - summary.errors, "episode")}`}
      />
      <Strict summary={summary} />
      <Figure
        label={`Baseline → run, on ${counted(success.pairs, "pair")}`}
        value={`${percent(baseline.successRate)} → ${percent(candidate.successRate)}`}
        note={`${successesOf(baseline)} → ${successesOf(candidate)}`}
      />
      <Figure label="Change in points" value={points(success.gain)} note={span(success.interval, points)} />
      <Figure
        label="Flipped"
        value={<a href={linkTo("episodes", { change: "lost" })}>{count(success.lost)} lost</a>}
        note={
          <>
            <a href={linkTo("episodes", { change: "won" })}>{count(success.won)} won</a>, of{" "}
            {counted(success.pairs, "pair")}
          </>
        }
      />
    </dl>
  );
}

function Alone({ summary }: Pick<ReportData, "summary">): JSX.Element {
  const { episodes, errors, successes, subgoalsReached, meanSteps } = summary;
  return (
    <dl>
      <Strict summary={summary} />
      <Figure
        label="Failures"
        value={
          <a href={linkTo("episodes", { outcome: "failure" })}>{count(episodes - errors - successes)}</a>
        }
        note={`of ${count(episodes - errors)}, and ${counted(errors, "error")}`}
      />
      <Figure label="Subgoals reached" value={percent(subgoalsReached)} note="on average" />
      <Figure label="Steps" value={meanSteps?.toFixed(0)} note="on average" />
    </dl>
  );
}

export function Verdict({ data: { run, comparison, summary, blame } }: { data: ReportData }): JSX.Element {
  const { successRate, successes, episodes, errors, interval } = summary;
  const [headline, reason, ...further] = comparison
    ? [VERDICTS[comparison.verdict], ...comparison.reason.split("\n")]
    : successRate === null
      ? ["No results", "No episode has finished, so there is no rate."]
      : [
          `${percent(successRate)} success`,
          `${count(successes)} of ${counted(episodes - errors, "episode")}. The 95% interval is ${span(interval, percent)}.`,
        ];
  return (
    <section class={`card verdict ${toneOf(comparison?.verdict)}`} aria-label="Verdict">
      <div>
        <h1>{headline}</h1>
        <p>
          {reason} {blame?.bottleneck && blame.verdict}
        </p>
        {/* A command is indented. */}
        {further.map((line) =>
          line.startsWith(" ") ? (
            <Command key={line} line={line.trim()} />
          ) : (
            <p key={line} class="footnote">
              {line}
            </p>
          ),
        )}
      </div>
      {comparison?.success.pairs ? (
        <Compared comparison={comparison} summary={summary} />
      ) : (
        successRate !== null && <Alone summary={summary} />
      )}
      {comparison && (
        <div class="sides">
          <p>
            <strong>Baseline</strong> {comparison.baselineName}{" "}
            {comparison.baselineSystem ? (
              <System {...comparison.baselineSystem} />
            ) : (
              <span class="system">Its system was not recorded, and its folder is gone</span>
            )}
          </p>
          <p>
            <strong>This run</strong> {run.name} <System {...run.system} />
          </p>
        </div>
      )}
    </section>
  );
}
