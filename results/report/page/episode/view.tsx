import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { count } from "../../../formats/figures.ts";
import type { ReportData } from "../../data.ts";
import { chosenBy } from "../filters.ts";
import { Badge, Card, Name } from "../parts.tsx";
import { linkTo, type Query } from "../route.ts";
import { goingBack } from "../scroll.ts";
import { EVENTS, variantOf } from "../words.ts";
import { Commands } from "./commands.tsx";
import { Player, sidesOf } from "./player.tsx";

export function EpisodeView({ data, query }: { data: ReportData; query: Query }): JSX.Element {
  const { name, step, camera, eye, ...filters } = query;
  const chosen = useMemo(() => chosenBy(data, query), [data, query]);
  const episode = data.episodes.find((each) => each.name === name);
  if (!episode)
    return (
      <p class="card empty">
        This report has no such episode. <a href={linkTo("episodes")}>See the list</a>
      </p>
    );

  const at = chosen.indexOf(episode);
  const neighbour = (offset: number, label: string): JSX.Element | undefined =>
    chosen[at + offset] && (
      <a href={linkTo("episode", { name: chosen[at + offset].name, ...filters })}>{label}</a>
    );
  const { task, change, cause, message } = episode;
  return (
    <>
      <nav class="pager" aria-label="Episodes">
        <a class="back" href={linkTo("episodes", filters)} onClick={goingBack}>
          Back to the list
        </a>
        {at >= 0 && (
          <>
            {neighbour(-1, "← Previous")}
            <span class="faint">
              {count(at + 1)} of {count(chosen.length)}
            </span>
            {neighbour(1, "Next →")}
          </>
        )}
      </nav>
      <section class="card" aria-label="Episode">
        <header>
          <h1>
            <Name of={task} /> <span class="faint">{variantOf(episode)}</span>{" "}
            {change && <Badge word={change} />}
          </h1>
          {cause && <span class="faint">{EVENTS[cause]}</span>}
          {episode.outcome === "success" && episode.strictSuccess === false && (
            <span class="faint">A second after the gripper opens, the goal is lost or not at rest</span>
          )}
        </header>
        {message && <pre class="notice">{message}</pre>}
        {change && data.baselineGone && (
          <p class="notice">The baseline's episode cannot play beside it: {data.baselineGone}.</p>
        )}
        <Player key={`${name} ${step} ${camera} ${eye}`} data={data} episode={episode} query={query} />
      </section>
      <Card title="Repeat it">
        <div class="row">
          {sidesOf(data, episode).map((side) => (
            <Commands
              key={`${side.role} ${name}`}
              side={side}
              overwritten={side.role === "baseline" ? data.overwritten : []}
            />
          ))}
        </div>
      </Card>
    </>
  );
}
