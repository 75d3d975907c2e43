// The pieces that several views share.
import { type ComponentChildren, createContext, Fragment, type JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import { count, hasStrictRate, percent, points, span, strictFigure } from "../../formats/figures.ts";
import type { Difference } from "../../statistics/paired.ts";
import type { StrictRate, Tally } from "../../summary.ts";
import type { SystemLabel } from "../../system.ts";
import type { Episode } from "../data.ts";
import { cssPercent } from "./words.ts";

interface CardProps {
  title: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}

const CardTitle = createContext("");

export const Card = ({ title, aside, children }: CardProps): JSX.Element => (
  <section class="card" aria-label={title}>
    <header>
      <h2>{title}</h2>
      {aside && <span class="faint">{aside}</span>}
    </header>
    <CardTitle.Provider value={title}>{children}</CardTitle.Provider>
  </section>
);

const TONES: Partial<Record<string, string>> = {
  ...Object.fromEntries(["success", "pass", "won", "better"].map((word) => [word, "good"])),
  ...Object.fromEntries(
    ["failure", "regression", "lost", "worse", "bottleneck"].map((word) => [word, "bad"]),
  ),
  ...Object.fromEntries(
    ["error", "undecided", "refused", "unusable", "not strict"].map((word) => [word, "unsure"]),
  ),
};

export const toneOf = (word: string | null | undefined): string => TONES[word ?? ""] ?? "plain";

export const Badge = ({ word }: { word: string }): JSX.Element => (
  <span class={`badge ${toneOf(word)}`}>{word}</span>
);

/** An episode's outcome, and for a success on an imported task, whether it lasts once the hand lets go. */
export const Outcome = ({ outcome, strictSuccess }: Episode): JSX.Element => (
  <>
    <Badge word={outcome} /> {outcome === "success" && strictSuccess === false && <Badge word="not strict" />}
  </>
);

/** A small line under a success rate. */
export const StrictNote = (rate: StrictRate): JSX.Element | null =>
  hasStrictRate(rate) ? <small>strict {strictFigure(rate)}</small> : null;

/** An imported task's id is a whole sentence, so it may wrap between its words. */
export const Name = ({ of }: { of: string }): JSX.Element => (
  <>{of.includes("/") ? of.split(/(?<=[_/])/).flatMap((word, i) => [word, <wbr key={i} />]) : of}</>
);

export const oraclesOf = ({ oracleParts }: Pick<SystemLabel, "oracleParts">): string =>
  oracleParts.length > 0 ? `true state read by: ${oracleParts.join(", ")}` : "no part reads true state";

export const System = (system: SystemLabel): JSX.Element => (
  <span class="system">
    <span>{system.name}</span> · {oraclesOf(system)}
    {system.setup && ` · setup: ${system.setup}`}
  </span>
);

interface TableProps<Row> {
  /** A heading that starts with ">" is aligned right. One with "~" is also hidden in a narrow window. */
  headings: string[];
  rows: readonly Row[];
  cells: (row: Row) => ComponentChildren[];
  /** Goes under a row, across all columns. */
  below?: (row: Row) => ComponentChildren;
  /** More rows than this wait behind a button. */
  most?: number;
}

const ALIGNMENTS: Partial<Record<string, string>> = { ">": "number", "~": "number extra" };

/** The tables that show all their rows, as they do again when the reader comes back to them. */
const expanded = new Set<string>();

/** A column with no heading holds a plot, and takes the width that is left. */
export function Table<Row>({ headings, rows, cells, below, most = 10 }: TableProps<Row>): JSX.Element {
  const name = [useContext(CardTitle), ...headings].join();
  const [all, setAll] = useState(expanded.has(name));
  const toggle = (): void => {
    expanded[all ? "delete" : "add"](name);
    setAll(!all);
  };
  const classes = headings.map((heading) => (heading === "" ? "plotted" : ALIGNMENTS[heading[0]]));
  return (
    <div class="table">
      <table>
        <thead>
          <tr>
            {headings.map((heading, i) => (
              <th key={i} scope="col" class={classes[i]}>
                {heading.replace(/^[>~]/, "")}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {(all ? rows : rows.slice(0, most)).map((row, i) => (
            <Fragment key={i}>
              <tr>
                {cells(row).map((cell, j) => (
                  <td key={j} class={classes[j]}>
                    {cell}
                  </td>
                ))}
              </tr>
              {below && (
                <tr class="below">
                  <td colSpan={headings.length}>{below(row)}</td>
                </tr>
              )}
            </Fragment>
          ))}
        </tbody>
      </table>
      {rows.length > most && (
        <button type="button" class="quiet" onClick={toggle}>
          {all ? "Show fewer" : `Show all ${count(rows.length)}`}
        </button>
      )}
    </div>
  );
}

const Whisker = ({ low, at, high }: Record<"low" | "at" | "high", number>): JSX.Element => (
  <>
    <i class="range" style={{ left: cssPercent(low), width: cssPercent(high - low) }} />
    <i class="dot" style={{ left: cssPercent(at) }} />
  </>
);

/** From 0 to 100%. */
export const RatePlot = ({ successRate, interval }: Pick<Tally, "successRate" | "interval">): JSX.Element => (
  <div class="plot" role="img" aria-label={span(interval, percent)} title={span(interval, percent)}>
    {successRate !== null && <Whisker low={interval[0]} at={successRate} high={interval[1]} />}
  </div>
);

interface GainPlotProps {
  of: Difference;
  /** The scale holds all of these, and 0. */
  among: readonly Difference[];
  tone: string;
  /** Drawn as a band below 0. */
  margin?: number;
}

export function GainPlot({ of: { gain, interval }, among, tone, margin }: GainPlotProps): JSX.Element {
  const ends = [0, ...among.flatMap((each) => [each.gain, ...each.interval])];
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const place = (value: number): number => 0.04 + (0.92 * (value - least)) / (most - least);
  const said = `${span(interval, points)} points`;
  return (
    <div class={`plot ${tone}`} role="img" aria-label={said} title={said}>
      {margin !== undefined && (
        <i class="margin" style={{ left: cssPercent(place(-margin)), right: cssPercent(1 - place(0)) }} />
      )}
      <i class="zero" style={{ left: cssPercent(place(0)) }} />
      <Whisker low={place(interval[0])} at={place(gain)} high={place(interval[1])} />
    </div>
  );
}
