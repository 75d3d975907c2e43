import type { JSX } from "preact";
import { gainCells, percent, successesOf } from "../../../formats/figures.ts";
import type { BlameResult } from "../../../statistics/bottleneck.ts";
import type { SystemLabel } from "../../../system.ts";
import { Badge, Card, GainPlot, oraclesOf, StrictNote, System, Table } from "../parts.tsx";

export function Blame({ blame, system }: { blame: BlameResult; system: SystemLabel }): JSX.Element {
  const { run, swaps, bottleneck, verdict } = blame;
  const gains = swaps.flatMap(({ paired }) => paired ?? []);
  return (
    <Card
      title="Blame"
      aside={`each part replaced by its oracle, from ${percent(run.successRate)} success (${successesOf(run)})`}
    >
      <p class="finding">{verdict}</p>
      <Table
        headings={["Oracle for", ">Success", "", ">Points", "~95% interval"]}
        rows={swaps}
        cells={({ part, note, run: swapped, paired }) => [
          <>
            {part} {part === bottleneck && <Badge word="bottleneck" />}
            {note && <small>{swapped ? note : `not swapped: ${note}`}</small>}
            {/* Older results do not list them. */}
            {swapped?.oracleParts && <small>{oraclesOf(swapped)}</small>}
          </>,
          swapped && (
            <>
              {percent(swapped.successRate)}
              <small>{successesOf(swapped)}</small>
              <StrictNote {...swapped} />
            </>
          ),
          paired && <GainPlot of={paired} among={gains} tone={part === bottleneck ? "bad" : "plain"} />,
          ...gainCells(paired),
        ]}
      />
      <p class="footnote">
        Before any swap: <System {...system} />
      </p>
    </Card>
  );
}
