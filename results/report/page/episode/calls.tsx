// An agent's calls, with what came of each and the words that it said between them.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { ArmCall } from "../../../../policies/agents/arm.ts";
import { count } from "../../../formats/figures.ts";
import type { Clock } from "./timeline.tsx";

/** An agent that calls `step` makes thousands, so only those around the present one are listed. */
const PAGE = 200;

const toMillimetres = (_: string, value: unknown): unknown =>
  typeof value === "number" ? Number(value.toFixed(3)) : value;
const written = (value: unknown): string =>
  JSON.stringify(value, toMillimetres, 1)
    .replace(/(?<=[[{])\n *|\n *(?=[\]}])/g, "")
    .replace(/\n */g, " ");

function outcomeOf({ name, result, error }: ArmCall): { words: string; failed: boolean } {
  if (error !== undefined) return { words: error, failed: true };
  if (result === undefined) return { words: "", failed: false };
  if (name === "close") return { words: result ? "holds something" : "holds nothing", failed: false };
  if (name === "locate" && result === null) return { words: "nothing there", failed: true };
  const { status, position } = Object(result);
  if (typeof status !== "string") return { words: written(result), failed: false };
  const failed = status !== "reached";
  return { words: failed ? `${status}, at ${written(position)}` : status, failed };
}

function Call({ call }: { call: ArmCall }): JSX.Element {
  if (call.words !== undefined) return <p class="words">{call.words}</p>;
  const { words, failed } = outcomeOf(call);
  return (
    <p>
      <code>
        {call.name}({written(call.arguments).slice(1, -1)})
      </code>{" "}
      {words && <span class={failed ? "failed" : "faint"}>→ {words}</span>}
    </p>
  );
}

export function Calls({ calls, step, seek }: Clock & { calls: ArmCall[] }): JSX.Element {
  const present = Math.max(
    0,
    calls.findLastIndex((call) => call.step <= step),
  );
  const from = calls.length > 2 * PAGE ? Math.max(0, PAGE * (Math.round(present / PAGE) - 1)) : 0;
  const listed = calls.slice(from, from + 2 * PAGE);
  const isAtStart = step === 0;
  const list = useRef<HTMLOListElement>(null);
  // `scrollIntoView` would move the page too, and take the replay out of sight.
  useEffect(() => {
    const [box, row] = [list.current, list.current?.children[present - from]];
    if (!box || !(row instanceof HTMLElement)) return;
    // A replay opens at step 0, where the list is read from its first call.
    if (isAtStart) return void box.scrollTo(0, 0);
    const isInSight =
      row.offsetTop >= box.scrollTop && row.offsetTop + row.offsetHeight <= box.scrollTop + box.clientHeight;
    if (!isInSight) box.scrollTop = row.offsetTop - box.clientHeight / 2;
  }, [present, from, isAtStart]);
  return (
    <section aria-label="Calls">
      <h3>Calls</h3>
      <ol class="calls" ref={list}>
        {listed.map((call, i) => (
          <li key={from + i} class={call.step === calls[present].step ? "latest" : undefined}>
            <button
              type="button"
              class="quiet"
              title={`Go to step ${call.step}`}
              onClick={() => seek(call.step)}
            >
              {call.step}
            </button>
            <Call call={call} />
          </li>
        ))}
      </ol>
      {listed.length < calls.length && (
        <p class="footnote">
          Calls {count(from + 1)} to {count(from + listed.length)} of {count(calls.length)}. The list follows
          the replay.
        </p>
      )}
    </section>
  );
}
