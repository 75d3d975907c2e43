import { verbOf } from "../scenes/goals/verbs/index.ts";
import { handledFor } from "../scenes/scene.ts";
import { carriesOf, type Episode, type EpisodeEvent, eventsOf, goalsOf, steadySteps } from "./events.ts";

/**
 * The main cause of a failed episode. In order of priority: a mistake that cannot be undone, a goal that was lost and
 * not regained, the first mistake since the agent last made progress, and otherwise how the episode ended.
 */
export function causeOf(episode: Episode & { events?: EpisodeEvent[] }): EpisodeEvent | undefined {
  if (episode.success) return undefined;
  const [{ scene }, steps] = [episode, steadySteps(episode)];
  // A record keeps the events that were found when it was made.
  const events = episode.events ?? eventsOf(episode);
  const end = steps[steps.length - 1];
  const unmet = (goal: number | undefined): boolean => goal !== undefined && !end.verdicts[goal].achieved;
  const needed = (object = -1): boolean =>
    scene.goals.some(
      (goal, i) =>
        unmet(i) &&
        (handledFor(goal).includes(object) || ("destination" in goal && goal.destination === object)),
    );

  const counts = steps.map(({ verdicts }) => verdicts.filter(({ achieved }) => achieved).length);
  const progress = counts.findLastIndex((count, i) => count > counts[i - 1]);
  const lastGrasp =
    carriesOf(episode).findLast(({ object }) => goalsOf(scene, object).some(unmet))?.from ?? -1;
  const recent = events.filter(({ step }) => step >= Math.max(progress, lastGrasp));
  // LIBERO's drawers and doors can be pushed shut with a closed, empty hand.
  const needsGrasp = scene.goals.some(
    ({ verb, predicate }, i) => !predicate || (unmet(i) && verb !== "close"),
  );
  // A drawer that starts shut loses its `close` when it is opened to be filled, as it must.
  const lost = ({ type, step, goal = -1 }: EpisodeEvent): boolean =>
    type === "undone" &&
    unmet(goal) &&
    (!verbOf(scene.goals[goal]).shuts ||
      steps.slice(0, step).some(({ verdicts }) => !verdicts[goal].achieved));
  return (
    events.find(({ type }) => type === "fault") ??
    events.find(
      ({ type, object = -1, goal = -1 }) =>
        type === "order-broken" ||
        type === "wrong-button" ||
        (type === "lifted" && unmet(goal)) ||
        (type === "off-table" && needed(object)) ||
        (type === "excluded-placed" && end.excludedInPlace.includes(object)) ||
        (type === "too-many" && end.verdicts[goal].reason === "surplus"),
    ) ??
    events.findLast(lost) ??
    recent.find(
      ({ type, object }) =>
        ["wrong-object", "dropped", "wrong-destination"].includes(type) ||
        (type === "missed-grasp" && needsGrasp) ||
        (type === "knocked-over" && needed(object)),
    ) ??
    // A slip that the agent was still repeating when time ran out.
    events.findLast(
      ({ type, step, object }, i) =>
        ["dropped", "wrong-destination"].includes(type) &&
        step >= progress &&
        events.slice(0, i).some((earlier) => earlier.type === type && earlier.object === object),
    ) ??
    events.find(({ type }) => type === "stalled" || type === "out-of-time")
  );
}
