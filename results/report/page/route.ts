// The address after "#" holds the view and its filters, so that each can be linked to.
import { useLayoutEffect, useState } from "preact/hooks";

const VIEWS = ["overview", "episodes", "episode"] as const;
export type View = (typeof VIEWS)[number];
export type Query = Partial<Record<string, string>>;

export function linkTo(view: View, query: Partial<Record<string, string | number>> = {}): string {
  const given = Object.entries(query).flatMap(([key, value = ""]) =>
    value === "" ? [] : [[key, `${value}`]],
  );
  return `#${view}${given.length > 0 ? "?" : ""}${new URLSearchParams(given)}`;
}

export interface Route {
  view: View;
  query: Query;
}

export function routeOf(hash: string): Route {
  const [name, ...search] = hash.slice(1).split("?");
  return {
    view: VIEWS.find((view) => view === name) ?? "overview",
    query: Object.fromEntries(new URLSearchParams(search.join("?"))),
  };
}

/** Browsers limit how often a page may rewrite its address, so what is dragged is kept once it rests for this long. */
export const REST_MILLISECONDS = 300;

/** Writes to the address what the view already shows, for a reload or a link. */
export function keepInAddress(more: Query): void {
  const { view, query } = routeOf(location.hash);
  history.replaceState(history.state, "", linkTo(view, { ...query, ...more }));
}

export function useRoute(): Route {
  const [route, setRoute] = useState(() => routeOf(location.hash));
  useLayoutEffect(() => {
    const follow = (): void => setRoute(routeOf(location.hash));
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}
