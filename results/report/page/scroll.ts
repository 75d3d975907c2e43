// Restores a view's scroll position. The browser cannot do that itself, since it scrolls before the view is drawn.
import { useLayoutEffect, useRef } from "preact/hooks";
import { linkTo, type Route, routeOf } from "./route.ts";

const TAKING_OVER = ["wheel", "pointerdown", "keydown"];

const placeOf = ({ view, query: { step, camera, eye, ...rest } }: Route): string => linkTo(view, rest);

const leftAt = new Map<string, number>();
let viaBackLink = false;

/** Marks the next navigation as a return, for a "back" link that adds to the history. */
export function goingBack(): void {
  viaBackLink = true;
}

/** A replay that loads later changes the page's height, so the position is held until the reader takes over. */
function holdAt(top: number): () => void {
  const observer = new ResizeObserver(() => scrollTo(0, top));
  const release = (): void => {
    observer.disconnect();
    for (const type of TAKING_OVER) removeEventListener(type, release);
  };
  scrollTo(0, top);
  observer.observe(document.body);
  for (const type of TAKING_OVER) addEventListener(type, release);
  return release;
}

export function rememberScrolling(): void {
  history.scrollRestoration = "manual";
  addEventListener("hashchange", ({ oldURL }) => leftAt.set(placeOf(routeOf(new URL(oldURL).hash)), scrollY));
  addEventListener("beforeunload", () => history.replaceState({ top: scrollY }, ""));
}

export function useScrolling(route: Route): void {
  const { view, query } = route;
  const last = useRef("");
  useLayoutEffect(() => {
    // Only an entry of the history that has been shown before has a state.
    const state: { top: number } | null = history.state;
    const top = state || viaBackLink ? (leftAt.get(placeOf(route)) ?? state?.top) : undefined;
    viaBackLink = false;
    history.replaceState(state ?? { top: 0 }, "");
    // A change of filters leaves the reader at the filters.
    const page = linkTo(view, { name: query.name, page: query.page });
    if (page !== last.current) scrollTo(0, 0);
    last.current = page;
    return top ? holdAt(top) : undefined;
  }, [route, view, query]);
}
