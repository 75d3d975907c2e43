// Each subgoal's verdict over time, and the events.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { GoalLabel } from "../../../../scenes/goals/verdict.ts";
import type { EpisodeEvent } from "../../../events.ts";
import type { Episode } from "../../data.ts";
import type { Replay } from "../../replay.ts";
import { cssPercent, EVENTS, reasonOf } from "../words.ts";

export interface Clock {
  step: number;
  /** The last step of the longer side, so that both have one scale. */
  end: number;
  seek: (step: number) => void;
}

type Props = Clock & { record: Replay };

const stateOf = ({ achieved, reason }: GoalLabel): string => (achieved ? "achieved" : reason);

function stretchesOf({ steps }: Replay, goal: number): { state: string; from: number; to: number }[] {
  const states = steps.map(({ verdicts }) => stateOf(verdicts[goal]));
  const starts = [...states.keys()].filter((i) => states[i] !== states[i - 1]);
  return starts.map((from, i) => ({ state: states[from], from, to: starts[i + 1] ?? states.length }));
}

function Track({ record, goal, step, end, seek }: Props & { goal: number }): JSX.Element {
  const stretches = useMemo(
    () =>
      stretchesOf(record, goal).map(({ state, from, to }) => (
        <i
          key={from}
          data-state={state}
          title={`${state}, steps ${from} to ${to - 1}`}
          style={{ left: cssPercent(from / (end + 1)), width: cssPercent((to - from) / (end + 1)) }}
        />
      )),
    [record, goal, end],
  );
  const point = ({ buttons, clientX, currentTarget }: PointerEvent): void => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    if (buttons === 1) seek(Math.floor(((clientX - left) / width) * (end + 1)));
  };
  return (
    <div class="track" onPointerDown={point} onPointerMove={point}>
      {stretches}
      <span class="playhead" style={{ left: cssPercent((step + 0.5) / (end + 1)) }} />
    </div>
  );
}

export function Timeline(props: Props): JSX.Element {
  const { scene, steps } = props.record;
  const { verdicts } = steps[Math.min(props.step, steps.length - 1)];
  return (
    <ol class="timeline" aria-label="Subgoals">
      {scene.goals.map(({ sentence }, goal) => (
        <li key={goal}>
          <span>{sentence}</span>
          <span class="reason" data-state={stateOf(verdicts[goal])}>
            {verdicts[goal].achieved ? "achieved" : reasonOf(verdicts[goal])}
          </span>
          <Track {...props} goal={goal} />
        </li>
      ))}
    </ol>
  );
}

export function Legend({ record }: { record: Replay }): JSX.Element {
  const states = useMemo(
    () => new Set(record.steps.flatMap(({ verdicts }) => verdicts.map(stateOf))),
    [record],
  );
  return (
    <p class="legend">
      {[...states].sort().map((state) => (
        <span key={state} data-state={state}>
          {state}
        </span>
      ))}
    </p>
  );
}

export function Events({ record, episode, seek }: Props & { episode: Episode }): JSX.Element | null {
  const { events, scene } = record;
  const isCause = ({ type, step }: EpisodeEvent): boolean =>
    type === episode.cause && step === episode.causeStep;
  const subjectOf = ({ object, goal }: EpisodeEvent): string =>
    object !== undefined ? scene.objects[object].label : goal !== undefined ? scene.goals[goal].sentence : "";
  if (events.length === 0) return null;
  return (
    <>
      <h3>Events</h3>
      <div class="events">
        {events.map((event, i) => (
          <button
            key={i}
            type="button"
            class={isCause(event) ? "cause" : undefined}
            title={EVENTS[event.type]}
            onClick={() => seek(event.step)}
          >
            <span class="faint">step {event.step}</span>{" "}
            {[event.type, subjectOf(event)].filter(Boolean).join(": ")}
          </button>
        ))}
      </div>
    </>
  );
}
