import type { JSX } from "preact";
import { counted, hasStrictRate, percent, span, strictSpan, successesOf } from "../../../formats/figures.ts";
import type { Group, Grouping } from "../../data.ts";
import { Card, Name, RatePlot, Table } from "../parts.tsx";
import { linkTo } from "../route.ts";

const HEADINGS = { task: "Task", family: "Family", length: "Length", perturbation: "Perturbation" };
/** Enough rows for all the perturbations. */
const MOST_GROUPS = 12;

interface Props {
  title: string;
  by: Grouping;
  groups: Group[];
  /** Leaves the interval to the plot. */
  brief?: boolean;
}

export function Rates({ title, by, groups, brief }: Props): JSX.Element {
  const strict = groups.some(hasStrictRate);
  return (
    <Card title={title}>
      <Table
        headings={[
          HEADINGS[by],
          ">Success",
          "",
          ">Rate",
          ...(brief ? [] : ["~95% interval"]),
          ...(strict ? [">Strict"] : []),
        ]}
        rows={groups}
        most={MOST_GROUPS}
        cells={(group) => [
          <a href={linkTo("episodes", { [by]: group.name })}>
            {by === "length" ? counted(Number(group.name), "subgoal") : <Name of={group.name} />}
          </a>,
          successesOf(group),
          <RatePlot {...group} />,
          percent(group.successRate),
          ...(brief ? [] : [<span class="faint">{span(group.interval, percent)}</span>]),
          ...(strict
            ? [
                <>
                  {percent(group.strictRate)}
                  {!brief && hasStrictRate(group) && <small>{strictSpan(group)}</small>}
                </>,
              ]
            : []),
        ]}
      />
    </Card>
  );
}
