// Why episodes failed, and how far they got.

import type { JSX } from "preact";
import type { EpisodeEvent } from "../../../events.ts";
import { count, counted } from "../../../formats/figures.ts";
import { sum } from "../../../statistics/basics.ts";
import type { ReportData } from "../../data.ts";
import { Badge, Card, Table } from "../parts.tsx";
import { linkTo } from "../route.ts";
import { cssPercent, EVENTS } from "../words.ts";

type Props = { data: ReportData };

export function Causes({ data }: Props): JSX.Element {
  const causes = Object.entries(data.summary.causes) as [EpisodeEvent["type"], number][];
  const failures = sum(causes.map(([, episodes]) => episodes));
  return (
    <Card
      title="Why episodes failed"
      aside={`${count(failures)} of ${counted(failures + data.summary.successes, "episode")}`}
    >
      {failures === 0 ? (
        <p class="empty">No episode failed.</p>
      ) : (
        <Table
          headings={["Main cause", "", ">Episodes"]}
          rows={causes}
          cells={([cause, episodes]) => [
            <>
              <a href={linkTo("episodes", { cause })}>{cause}</a>
              <small>{EVENTS[cause]}</small>
            </>,
            <i class="bar" style={{ width: cssPercent(episodes / causes[0][1]) }} />,
            count(episodes),
          ]}
        />
      )}
    </Card>
  );
}

const Stages = ({ length, reached }: ReportData["progress"][number]): JSX.Element => (
  <div class="stages">
    {reached.map((episodes, n) => {
      const said = `${counted(episodes, "episode")} reached ${n} of ${length}`;
      return (
        episodes > 0 && (
          <a
            key={n}
            href={linkTo("episodes", { length, reached: n })}
            class={n === length ? "all" : n === 0 ? "none" : "some"}
            style={{ flexGrow: episodes }}
            title={said}
            aria-label={said}
          >
            {n}
          </a>
        )
      );
    })}
  </div>
);

export const Progress = ({ data }: Props): JSX.Element => (
  <Card title="How far episodes got" aside="subgoals reached at any time">
    <Table
      headings={["Length", "", ">Mean", ">Episodes"]}
      rows={data.progress}
      cells={(row) => [
        counted(row.length, "subgoal"),
        <Stages {...row} />,
        (sum(row.reached.map((episodes, n) => episodes * n)) / sum(row.reached)).toFixed(2),
        count(sum(row.reached)),
      ]}
    />
    <p class="footnote">A block is as wide as the share of episodes that reached its number of subgoals.</p>
  </Card>
);

export const Messages = ({ data }: Props): JSX.Element => (
  <Card title="Errors and faults">
    <Table
      headings={["Message", "Outcome", ">Episodes"]}
      rows={data.summary.messages}
      most={3}
      cells={({ message, outcome, episodes }) => [
        <a
          class="clipped"
          href={linkTo("episode", { name: data.episodes.find((one) => one.message === message)?.name })}
        >
          {message}
        </a>,
        <Badge word={outcome} />,
        count(episodes),
      ]}
    />
  </Card>
);
