// First the verdict, the tasks that moved and the episode that shows why. Then all the figures.
import type { JSX } from "preact";
import type { ListedEpisode, ReportData } from "../../data.ts";
import { Player } from "../episode/player.tsx";
import { Card, Name } from "../parts.tsx";
import { linkTo, type Query } from "../route.ts";
import { variantOf } from "../words.ts";
import { Blame } from "./blame.tsx";
import { ComparisonCard, MovedTasks } from "./comparison.tsx";
import { Causes, Messages, Progress } from "./failures.tsx";
import { Rates } from "./rates.tsx";
import { RunRates, RunTests } from "./runs.tsx";
import { Settings } from "./settings.tsx";
import { TrendCard } from "./trend.tsx";
import { Verdict } from "./verdict.tsx";

type ViewProps = { data: ReportData; query: Query };

/** This many rows are as tall as the replay beside them. */
const MOST_WEAKEST = 8;

function titleOf({ change, outcome }: ListedEpisode, { comparison }: ReportData): string {
  if (change === "lost" && comparison?.verdict === "regression") return "The episode that shows why";
  if (change) return `An episode that was ${change}`;
  return outcome === "failure" ? "A typical failure" : "An episode";
}

function Featured({ data, episode, query }: ViewProps & { episode: ListedEpisode }): JSX.Element {
  const link = (
    <a href={linkTo("episode", { name: episode.name })}>
      <Name of={episode.task} />, {variantOf(episode)} →
    </a>
  );
  return (
    <Card title={titleOf(episode, data)} aside={link}>
      <Player data={data} episode={episode} query={query} brief />
    </Card>
  );
}

export function Overview({ data, query }: ViewProps): JSX.Element {
  const { comparison, blame, trend, summary, groups } = data;
  const featured = data.episodes.find(({ name }) => name === data.featured);
  const paired = comparison !== undefined && comparison.success.pairs > 0;
  const rated = summary.successRate !== null;
  return (
    <>
      <Verdict data={data} />
      {data.notices.map((notice) => (
        <p key={notice} class="notice" role="note">
          {notice}
        </p>
      ))}
      {data.table && <RunRates table={data.table} />}
      {data.table && <RunTests table={data.table} />}
      {rated && (
        <div class="row lead">
          {paired ? (
            <MovedTasks comparison={comparison} />
          ) : (
            <Rates title="Weakest tasks" by="task" groups={groups.task.slice(0, MOST_WEAKEST)} brief />
          )}
          {featured && <Featured data={data} episode={featured} query={query} />}
        </div>
      )}
      {summary.messages.length > 0 && <Messages data={data} />}
      {trend && <TrendCard trend={trend} />}
      {blame && <Blame blame={blame} system={data.run.system} />}
      {rated && (
        <>
          <div class="row">
            <Causes data={data} />
            <Progress data={data} />
          </div>
          <div class="row rates">
            <Rates title="Success by task" by="task" groups={groups.task} />
            <Rates title="Success by family" by="family" groups={groups.family} />
            <Rates title="Success by length" by="length" groups={groups.length} />
            {groups.perturbation.length > 1 && (
              <Rates title="Success by perturbation" by="perturbation" groups={groups.perturbation} />
            )}
          </div>
        </>
      )}
      {paired && <ComparisonCard comparison={comparison} />}
      <Settings data={data} />
    </>
  );
}
