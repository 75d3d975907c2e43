// Plays an episode, or both sides of a flipped one on one clock and with one camera.
import type { JSX } from "preact";
import { useEffect, useErrorBoundary, useMemo, useState } from "preact/hooks";
import type { ListedEpisode, ReportData } from "../../data.ts";
import type { Replay } from "../../replay.ts";
import { Outcome, System } from "../parts.tsx";
import { keepInAddress, type Query, REST_MILLISECONDS } from "../route.ts";
import { Calls } from "./calls.tsx";
import { useCamera } from "./camera.ts";
import { Controls } from "./controls.tsx";
import { Questions } from "./questions.tsx";
import { DAMAGED, type Loaded, type Side, useRecords } from "./records.ts";
import { type Clock, Events, Legend, Timeline } from "./timeline.tsx";
import { Viewport } from "./viewport.tsx";

export function sidesOf({ run, baseline }: ReportData, episode: ListedEpisode): Side[] {
  const own: Side = { role: "run", source: run, episode };
  return baseline && episode.before
    ? [{ role: "baseline", source: baseline, episode: episode.before }, own]
    : [own];
}

interface Props {
  data: ReportData;
  episode: ListedEpisode;
  /** Its `step`, `camera` and `eye` say where to start. The default step is that of the failure's cause. */
  query: Query;
  /** A compact layout, for a card of the overview. */
  brief?: boolean;
}

const Caption = ({ role, source, episode, paired }: Side & { paired: boolean }): JSX.Element => (
  <figcaption>
    {paired && <strong title={source.name}>{role === "run" ? "This run" : "Baseline"}</strong>}{" "}
    <Outcome {...episode} /> {episode.cause && `${episode.cause} at step ${episode.causeStep}`}
    {paired && <System {...source.system} />}
  </figcaption>
);

function CurrentSubgoal({ record: { steps }, step }: { record: Replay; step: number }): JSX.Element {
  const { directive } = steps[step];
  const said = directive
    ? `${directive.subgoal.sentence} (${directive.phase})`
    : "no subgoal, only the instruction";
  return (
    <p class="told">
      <span class="faint">The policy is told:</span>{" "}
      {step === steps.length - 1 ? "nothing more, as it has ended" : said}
    </p>
  );
}

function Playing(props: Props & { sides: Side[]; loaded: Loaded[] }): JSX.Element {
  const { sides, loaded, episode, query, brief } = props;
  const records = loaded.flatMap(({ record }) => record ?? []);
  // The runs of a flip can differ in their control rate. The clock counts the steps of the last, and the other keeps its time.
  const controlHz = records.at(-1)?.controlHz ?? 1;
  const paceOf = (record: Replay): number => record.controlHz / controlHz;
  const end = Math.max(0, ...records.map((record) => Math.ceil((record.steps.length - 1) / paceOf(record))));
  const [moved, setMoved] = useState<number>();
  const cameras = Object.keys(records[0]?.scene.world.cameras ?? {}).filter((name) =>
    records.every(({ scene }) => Object.hasOwn(scene.world.cameras, name)),
  );
  const { camera, orbit, choose, onSteer } = useCamera(query, cameras);
  const start = /^\d+$/.test(query.step ?? "") ? Number(query.step) : undefined;
  const step = Math.max(
    0,
    Math.min(end, moved ?? start ?? episode.causeStep ?? episode.before?.causeStep ?? 0),
  );

  useEffect(() => {
    if (moved === undefined) return;
    const timer = setTimeout(() => keepInAddress({ step: `${step}` }), REST_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [moved, step]);
  const clockOf = (record: Replay): Clock => ({
    step: Math.round(step * paceOf(record)),
    end: Math.round(end * paceOf(record)),
    seek: (to) => setMoved(Math.round(to / paceOf(record))),
  });
  const stepOf = (record: Replay): number => Math.min(clockOf(record).step, record.steps.length - 1);

  if (records.length === 0) return <p class="empty">{loaded.at(-1)?.problem}</p>;
  return (
    <div class={`player ${sides.length > 1 ? "paired" : "single"} ${brief ? "brief" : "full"}`}>
      {!brief && <p class="instruction">“{records.at(-1)?.scene.instruction}”</p>}
      {loaded.map(({ record, graph, problem }, i) => (
        <figure key={sides[i].role} class={sides[i].role}>
          <Caption {...sides[i]} paired={sides.length > 1} />
          <div class="picture">
            {record ? (
              <Viewport
                record={record}
                graph={graph}
                step={stepOf(record)}
                camera={camera}
                orbit={orbit}
                onSteer={onSteer}
              />
            ) : (
              <p>{problem}</p>
            )}
          </div>
        </figure>
      ))}
      <Controls
        step={step}
        end={end}
        seek={setMoved}
        controlHz={controlHz}
        cameras={cameras}
        camera={camera}
        onCamera={choose}
        brief={brief}
      />
      {loaded.map(({ record }, i) => (
        <div key={sides[i].role} class={`story ${sides[i].role}`}>
          {record && (
            <>
              {sides.length > 1 && <h3 class="whose">{i === 0 ? "Baseline" : "This run"}</h3>}
              {!brief && !record.calls && <CurrentSubgoal record={record} step={stepOf(record)} />}
              <Timeline record={record} {...clockOf(record)} />
              {(!brief || sides.length === 1) && (
                <>
                  <Legend record={record} />
                  <Events record={record} episode={sides[i].episode} {...clockOf(record)} />
                </>
              )}
              {!brief && record.calls && record.calls.length > 0 && (
                <Calls calls={record.calls} {...clockOf(record)} />
              )}
              {!brief && record.queries.length > 0 && (
                <Questions queries={record.queries} {...clockOf(record)} />
              )}
            </>
          )}
        </div>
      ))}
    </div>
  );
}

/** Give it a `key`, so that another episode starts anew. */
export function Player(props: Props): JSX.Element {
  const { data, episode } = props;
  const sides = useMemo(() => sidesOf(data, episode), [data, episode]);
  const loaded = useRecords(sides);
  const [thrown] = useErrorBoundary();
  if (thrown) return <p class="empty">{`${DAMAGED} (${thrown})`}</p>;
  return loaded ? (
    <Playing {...props} sides={sides} loaded={loaded} />
  ) : (
    <p class="empty loading">Loading…</p>
  );
}
