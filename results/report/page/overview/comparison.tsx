import type { JSX } from "preact";
import { count, counted, findingOf, points, pValue, span } from "../../../formats/figures.ts";
import type { TaskComparison } from "../../../gate/comparison.ts";
import type { ReportData } from "../../data.ts";
import { Badge, Card, GainPlot, Name, Table, toneOf } from "../parts.tsx";
import { linkTo } from "../route.ts";

type Props = Required<Pick<ReportData, "comparison">>;

const MOST_MOVED = 8;

function TaskName(task: TaskComparison): JSX.Element {
  const [{ id, gain }, finding] = [task, findingOf(task)];
  const change = gain === 0 ? undefined : gain < 0 ? "lost" : "won";
  return (
    <>
      <a href={linkTo("episodes", { task: id, change })}>
        <Name of={id} />
      </a>{" "}
      {finding && <Badge word={finding} />}
    </>
  );
}

export function MovedTasks({ comparison: { tasks } }: Props): JSX.Element {
  const moved = tasks.filter((task) => task.moved);
  const doubtful = tasks.filter((task) => task.doubtful);
  const marked = moved.length + doubtful.length;
  const others = tasks
    .filter((task) => !findingOf(task) && task.gain !== 0)
    .sort((a, b) => Math.abs(b.gain) - Math.abs(a.gain));
  const shown = [...moved, ...doubtful, ...others].slice(0, Math.max(MOST_MOVED, marked));
  return (
    <Card
      title="Tasks that moved"
      aside={`${moved.length || "none"} of ${tasks.length} beyond chance, at an adjusted p of 0.01`}
    >
      {shown.length === 0 ? (
        <p class="empty">Every task has as many successes as in the baseline.</p>
      ) : (
        <Table
          headings={["Task", ">Successes", "", ">Points"]}
          rows={shown}
          most={MOST_MOVED}
          cells={(task) => [
            <TaskName {...task} />,
            `${task.baseline}/${task.pairs} → ${task.candidate}/${task.pairs}`,
            <GainPlot of={task} among={shown} tone={toneOf(findingOf(task))} />,
            points(task.gain),
          ]}
        />
      )}
      {doubtful.length > 0 && (
        <p class="footnote">
          An undecided task has no success left, on too few seeds to tell that from chance.
        </p>
      )}
      {shown.length > marked && (
        <p class="footnote">Changes in grey may be chance, given how many tasks are tested.</p>
      )}
    </Card>
  );
}

export function ComparisonCard({ comparison }: Props): JSX.Element {
  const { success, strict, progress, margin, verdict, tasks, baseline, candidate } = comparison;
  const { differences, changedTasks } = comparison;
  const changes = [success, ...(strict ? [strict] : []), progress];
  // A verdict that single tasks brought about says nothing of the total.
  const isOfTasks = success.interval[1] >= 0 && tasks.some((task) => task.moved === "worse" || task.doubtful);
  return (
    <Card title="Comparison" aside={`with ${comparison.baselineName}, on ${counted(success.pairs, "pair")}`}>
      <div class="row">
        <div>
          <Table
            headings={["Change in", "", ">Points", "~95% interval"]}
            rows={changes}
            cells={(change) => [
              change === success ? "success" : change === strict ? "strict success" : "subgoals reached",
              <GainPlot
                of={change}
                among={[...changes, { gain: -margin, interval: [-margin, 0] }]}
                tone={toneOf(change === success && !isOfTasks ? verdict : null)}
                margin={change === success ? margin : undefined}
              />,
              points(change.gain),
              span(change.interval, points),
            ]}
          />
          <p class="footnote">
            The band is the margin, from {points(-margin)} to 0.{" "}
            {baseline.unpaired + candidate.unpaired > 0 &&
              `Without a pair: ${counted(candidate.unpaired, "episode")} of this run, and ${count(baseline.unpaired)} of the baseline.`}{" "}
            {changedTasks.length > 0 && `Left out, as they have changed: ${changedTasks.join(", ")}.`}
          </p>
          <Table
            headings={["What differs from the baseline"]}
            rows={differences.length > 0 ? differences : ["Nothing in the manifests"]}
            cells={(difference) => [difference]}
            most={6}
          />
        </div>
        <Table
          headings={["Task", ">Pairs", ">Lost", ">Won", ">Points", "~95% interval", "~Adjusted p"]}
          rows={tasks}
          cells={(task) => [
            <TaskName {...task} />,
            count(task.pairs),
            task.lost,
            task.won,
            points(task.gain),
            span(task.interval, points),
            pValue(task.adjustedP),
          ]}
        />
      </div>
    </Card>
  );
}
