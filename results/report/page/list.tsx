import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { count, counted } from "../../formats/figures.ts";
import type { ListedEpisode, ReportData } from "../data.ts";
import { chosenBy, filtersOf } from "./filters.ts";
import { Badge, Card, Name, Outcome, Table } from "./parts.tsx";
import { linkTo, type Query } from "./route.ts";
import { cssPercent } from "./words.ts";

const PAGE_ROWS = 50;
const { compare } = new Intl.Collator("en", { numeric: true });

function Filters({ data, query }: { data: ReportData; query: Query }): JSX.Element {
  const choices = useMemo(
    () =>
      filtersOf(data).map(([name, read]) => ({
        name,
        values: new Set(data.episodes.map((episode) => `${read(episode) ?? ""}`)),
      })),
    [data],
  );
  // Replacing the address keeps each keystroke out of the history.
  const choose = (name: string, value: string): void =>
    location.replace(linkTo("episodes", { ...query, [name]: value, page: undefined }));
  return (
    <div class="filters">
      <label class="search">
        search
        <input
          type="search"
          placeholder="Task, seed or message"
          value={query.search ?? ""}
          onInput={({ currentTarget }) => choose("search", currentTarget.value)}
        />
      </label>
      {choices
        .filter(({ name, values }) => values.size > 1 || query[name])
        .map(({ name, values }) => (
          <label key={name}>
            {name}
            <select
              name={name}
              class={query[name] ? "set" : undefined}
              value={query[name] ?? ""}
              onChange={({ currentTarget }) => choose(name, currentTarget.value)}
            >
              {[...new Set(["", ...values, query[name] ?? ""])].sort(compare).map((value) => (
                <option key={value} value={value}>
                  {value || "any"}
                </option>
              ))}
            </select>
          </label>
        ))}
    </div>
  );
}

const Reached = ({ reached, subgoals }: ListedEpisode): JSX.Element => (
  <>
    <span class="meter extra">
      <i style={{ width: cssPercent(reached / subgoals) }} />
    </span>
    {reached}/{subgoals}
  </>
);

export function EpisodeList({ data, query }: { data: ReportData; query: Query }): JSX.Element {
  const chosen = useMemo(() => chosenBy(data, query), [data, query]);
  const pages = Math.ceil(chosen.length / PAGE_ROWS);
  const page = Math.max(1, Math.min(pages, Math.floor(Number(query.page)) || 1));
  const filtered = Object.keys(query).some((name) => name !== "page");
  const aside = (
    <>
      <span role="status">
        {filtered && `${count(chosen.length)} of `}
        {counted(data.episodes.length, "episode")}
      </span>
      {filtered && <a href={linkTo("episodes")}>Clear the filters</a>}
    </>
  );
  return (
    <Card title="Episodes" aside={aside}>
      <Filters data={data} query={query} />
      {chosen.length === 0 ? (
        <p class="empty">{filtered ? "No episode fits these filters." : "No episode has ended yet."}</p>
      ) : (
        <Table
          headings={["Task", ">Seed", "Outcome and cause", ">Subgoals", "~Steps"]}
          rows={chosen.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS)}
          most={PAGE_ROWS}
          cells={(episode) => [
            <>
              <a href={linkTo("episode", { name: episode.name, ...query })}>
                <Name of={episode.task} />
              </a>{" "}
              {episode.perturbation !== "none" && <Badge word={episode.perturbation} />}
            </>,
            episode.seed,
            <>
              <Outcome {...episode} /> {episode.change && <Badge word={episode.change} />} {episode.cause}{" "}
              {episode.message && <span class="faint clipped">{episode.message}</span>}
            </>,
            episode.outcome !== "error" && <Reached {...episode} />,
            episode.outcome !== "error" && episode.steps,
          ]}
        />
      )}
      {pages > 1 && (
        <nav class="pager" aria-label="Pages">
          {page > 1 && <a href={linkTo("episodes", { ...query, page: page - 1 })}>← Previous</a>}
          <span class="faint">
            Page {count(page)} of {count(pages)}
          </span>
          {page < pages && <a href={linkTo("episodes", { ...query, page: page + 1 })}>Next →</a>}
        </nav>
      )}
    </Card>
  );
}
