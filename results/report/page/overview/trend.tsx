import type { JSX } from "preact";
import { count, counted, percent, points, span, successesOf } from "../../../formats/figures.ts";
import type { Night } from "../../../gate/trend.ts";
import type { ReportData } from "../../data.ts";
import { Badge, Card, StrictNote, System, Table, toneOf } from "../parts.tsx";
import { cssPercent } from "../words.ts";

type Props = Required<Pick<ReportData, "trend">>;

/** More would run together. The table has them all. */
const MOST_DRAWN = 45;
const MOST_LABELS = 5;
/** Further changes of a night wait behind a click. */
const MOST_CHANGES = 4;

const isPartial = ({ episodes, planned }: Night): boolean => episodes < planned;

/** Only a verdict stops a run early. Any other night that lacks episodes was cut short, or is still running. */
const whyPartial = ({ gate }: Night): string =>
  gate && gate.verdict !== "undecided" ? "stopped early" : "unfinished";

/** Whole names, which wrap. Where there are many nights, each name has the room of several. */
function Labels({ nights }: { nights: Night[] }): JSX.Element {
  const stride = Math.ceil(nights.length / MOST_LABELS);
  // Two columns a night, so that a label of any width is centred on its night.
  const labels = nights
    .map(({ name }, i) => ({ name, column: 2 * i + 2 - stride, after: nights.length - 1 - i }))
    .filter(({ column, after }) => column >= 1 && after % stride === Math.floor(stride / 2));
  return (
    <div class="labels" style={{ gridTemplateColumns: `repeat(${2 * nights.length}, minmax(0, 1fr))` }}>
      {labels.map(({ name, column }) => (
        <span key={name} style={{ gridColumn: `${column} / span ${2 * stride}` }}>
          {name}
        </span>
      ))}
    </div>
  );
}

function Changes({ differences }: Night): JSX.Element {
  const items = differences.map((difference) => <small key={difference}>{difference}</small>);
  return (
    <>
      {items.slice(0, MOST_CHANGES)}
      {items.length > MOST_CHANGES && (
        <details>
          <summary>{counted(items.length - MOST_CHANGES, "more change")}</summary>
          {items.slice(MOST_CHANGES)}
        </details>
      )}
    </>
  );
}

function Chart({ trend }: Props): JSX.Element {
  const nights = trend.nights.filter(({ successRate }) => successRate !== null).slice(-MOST_DRAWN);
  // In fifths of the whole, so that the lines of the grid fall on round numbers.
  const floor = Math.floor(5 * Math.min(0.8, ...nights.map(({ interval }) => interval[0]))) / 5;
  const x = (i: number): string => cssPercent(0.09 + (0.91 * (i + 0.5)) / nights.length);
  const y = (share: number | null): string => cssPercent(0.05 + (0.92 * (1 - (share ?? 0))) / (1 - floor));
  return (
    <>
      <svg class="chart" role="img" aria-label="Success, night by night">
        {[0, 1, 2, 3, 4]
          .map((i) => floor + (i * (1 - floor)) / 4)
          .map((share) => (
            <g key={share}>
              <line class="grid" x1="40" x2="100%" y1={y(share)} y2={y(share)} />
              <text x="34" y={y(share)} dy="4" text-anchor="end">
                {Math.round(100 * share)}%
              </text>
            </g>
          ))}
        {nights.slice(1).map(({ name, successRate }, i) => (
          <line
            key={name}
            class="path"
            x1={x(i)}
            x2={x(i + 1)}
            y1={y(nights[i].successRate)}
            y2={y(successRate)}
          />
        ))}
        {nights.map((night, i) => (
          <g key={night.name} class={`night ${toneOf(night.gate?.verdict)}`}>
            <title>{`${night.name}: ${percent(night.successRate)}, ${span(night.interval, percent)}`}</title>
            <line x1={x(i)} x2={x(i)} y1={y(night.interval[0])} y2={y(night.interval[1])} />
            <circle
              cx={x(i)}
              cy={y(night.successRate)}
              r="4.5"
              class={isPartial(night) ? "hollow" : undefined}
            />
          </g>
        ))}
      </svg>
      <Labels nights={nights} />
    </>
  );
}

export const TrendCard = ({ trend }: Props): JSX.Element => (
  <Card title="Trend" aside={counted(trend.nights.length, "night")}>
    <div class="row">
      <div>
        <Chart trend={trend} />
        <p class="footnote">
          Success with 95% intervals. Under each night is what changed since the one before.{" "}
          {trend.nights.some(isPartial) && "A hollow night's rate is of some of its episodes only."}
        </p>
      </div>
      <Table
        headings={["Night", "Verdict", ">Rate", "~Points", ">Success"]}
        rows={trend.nights.toReversed()}
        most={6}
        below={(night) => (
          <>
            <StrictNote {...night} />
            <System {...night.system} />
            <Changes {...night} />
          </>
        )}
        cells={(night) => [
          <span>
            {night.name === trend.current ? <strong>{night.name}</strong> : night.name}{" "}
            {night.baseline && <Badge word={night.baseline === "current" ? "baseline" : "former baseline"} />}{" "}
            {isPartial(night) && <Badge word={whyPartial(night)} />}
          </span>,
          night.gate && <Badge word={night.gate.verdict} />,
          percent(night.successRate),
          night.gate && points(night.gate.success.gain),
          <>
            {successesOf(night)} {isPartial(night) && <small>{count(night.planned)} planned</small>}
          </>,
        ]}
      />
    </div>
    {trend.unreadable.map(({ name, message }) => (
      <p key={name} class="footnote">
        Left out: {message}
      </p>
    ))}
  </Card>
);
