// Several runs side by side, and which of them differ.
import type { JSX } from "preact";
import { count, counted, percent, points, pValue, span } from "../../../formats/figures.ts";
import type { Difference } from "../../../statistics/paired.ts";
import type { Rate, Row, RunTable } from "../../../table/table.ts";
import type { PairedTest } from "../../../table/tests.ts";
import {
  type Finding,
  factRows,
  OWN_EPISODES,
  ratesLegend,
  taskFindings,
  testsLegend,
  verdictWords,
  withLeaderSecond,
} from "../../../table/words.ts";
import { Card, GainPlot, Name, RatePlot, StrictNote, Table } from "../parts.tsx";

type Props = { table: RunTable };

const TONES: Record<PairedTest["verdict"], string> = {
  differs: "good",
  "unequal terms": "unsure",
  undecided: "plain",
};

const RateCell = ({ rate }: { rate: Rate | null }): JSX.Element =>
  rate ? (
    <td class={rate.sameEpisodes ? "rate" : "rate unsure"}>
      <strong>{percent(rate.successRate)}</strong>
      {!rate.sameEpisodes && OWN_EPISODES}{" "}
      <span class="faint">{`${count(rate.successes)}/${count(rate.episodes)}`}</span>
      <RatePlot {...rate} />
      <small>{span(rate.interval, percent)}</small>
      <StrictNote {...rate} />
    </td>
  ) : (
    <td class="faint">-</td>
  );

const RateRow = ({ label, rates }: Row & { label: string }): JSX.Element => (
  <tr>
    <th scope="row">
      <Name of={label} />
    </th>
    {rates.map((rate, place) => (
      <RateCell key={place} rate={rate} />
    ))}
  </tr>
);

export const RunRates = ({ table }: Props): JSX.Element => (
  <Card
    title="Runs side by side"
    aside={`${counted(table.runs.length, "run")}, ${counted(table.tasks.length, "task")}`}
  >
    {table.notes.length > 0 && (
      <div class="notice" role="note">
        {table.notes.map((note) => (
          <p key={note}>{note}</p>
        ))}
      </div>
    )}
    <div class="table runs">
      <table>
        <thead>
          <tr>
            <th scope="col">run</th>
            {table.runs.map(({ label, out }) => (
              <th key={label} scope="col" title={out}>
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {factRows(table.runs).map(([name, ...values]) => (
            <tr key={name} class="fact">
              <th scope="row">{name}</th>
              {values.map((value, place) => (
                <td key={place}>{value}</td>
              ))}
            </tr>
          ))}
        </tbody>
        <tbody class="overall">
          <RateRow label="overall" {...table.overall} />
        </tbody>
        <tbody>
          {table.tasks.map((task, row) => (
            <RateRow key={row} {...task} />
          ))}
        </tbody>
      </table>
    </div>
    <p class="footnote">{ratesLegend(table)}</p>
  </Card>
);

function Tests({ table, heading, findings }: Props & { heading: string; findings: Finding[] }): JSX.Element {
  const rows = findings
    .map(({ row, test }) => ({ row, ...withLeaderSecond(test) }))
    .sort((a, b) => a.adjustedP - b.adjustedP || b.gain - a.gain);
  const least = rows.reduce((low, { interval }) => Math.min(low, interval[0]), 0);
  const most = rows.reduce((high, { gain, interval }) => Math.max(high, gain, interval[1]), 0);
  const scale: Difference = { gain: 0, interval: [least, most] };
  return (
    <Table
      headings={[heading, "Run", "Against", "", ">Points", "~95% interval", ">Adjusted p", "Verdict"]}
      rows={rows}
      cells={(test) => [
        test.row,
        ...test.runs.toReversed().map((place) => <span class="run-label">{table.runs[place].label}</span>),
        <GainPlot of={test} among={[scale]} tone={TONES[test.verdict]} />,
        points(test.gain),
        span(test.interval, points),
        pValue(test.adjustedP),
        verdictWords(test),
      ]}
    />
  );
}

export function RunTests({ table }: Props): JSX.Element | null {
  const [overall, tasks] = [table.overall.tests, taskFindings(table)];
  const legend = testsLegend(table);
  if (legend.length === 0) return null;
  const differing = overall.filter(({ verdict }) => verdict === "differs").length;
  return (
    <Card
      title="Which runs differ"
      aside={`overall, ${differing} of ${counted(overall.length, "pair")} of runs`}
    >
      {overall.length > 0 && (
        <Tests
          table={table}
          heading="Episodes"
          findings={overall.map((test) => ({ row: count(test.pairs), test }))}
        />
      )}
      {tasks.length > 0 && <Tests table={table} heading="Task" findings={tasks} />}
      <p class="footnote">{legend.join(" ")}</p>
    </Card>
  );
}
