// Runs in the browser: the page's frame, and the view that the address names.

import { type JSX, render } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { count } from "../../formats/figures.ts";
import type { ReportData } from "../data.ts";
import { EpisodeView } from "./episode/view.tsx";
import { EpisodeList } from "./list.tsx";
import { Overview } from "./overview/view.tsx";
import { System } from "./parts.tsx";
import { linkTo, useRoute } from "./route.ts";
import { rememberScrolling, useScrolling } from "./scroll.ts";
import { dateOf } from "./words.ts";

function App({ data }: { data: ReportData }): JSX.Element {
  const route = useRoute();
  const { view, query } = route;
  useScrolling(route);
  const main = useRef<HTMLElement>(null);
  // A new view is a new page, for the keyboard too.
  useEffect(() => {
    if (document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, [view, query.name, query.page]);
  return (
    <>
      <header class="top">
        <div>
          <a class="brand" href="#overview">
            tableloop
          </a>
          <span class="run-name">
            <strong>{data.run.name}</strong> <time>{dateOf(data.manifest.createdAt)}</time>
            <System {...data.run.system} />
          </span>
          <nav aria-label="Views">
            <a href={linkTo("overview")} aria-current={view === "overview" ? "page" : undefined}>
              Overview
            </a>
            <a href={linkTo("episodes")} aria-current={view === "overview" ? undefined : "page"}>
              Episodes <span class="faint">{count(data.episodes.length)}</span>
            </a>
          </nav>
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        {view === "overview" && <Overview data={data} query={query} />}
        {view === "episodes" && <EpisodeList data={data} query={query} />}
        {view === "episode" && <EpisodeView data={data} query={query} />}
      </main>
    </>
  );
}

const data = window.tableloopReport;
if (data) {
  document.title = [data.run.name, data.comparison?.verdict, "tableloop"].filter(Boolean).join(" · ");
  document.body.replaceChildren();
  rememberScrolling();
  render(<App data={data} />, document.body);
}
