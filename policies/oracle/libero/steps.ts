// The steps of a plan in an imported scene: which there are, and when one is done.
import { checkPredicate } from "../../../scenes/libero/predicates.ts";
import { isGrasped } from "../../../scenes/places.ts";
import {
  bodiesOf,
  type Goal,
  handledBody,
  isArticulated,
  isInOrOn,
  isPlacement,
} from "../../../scenes/scene.ts";
import type { Simulation } from "../../../scenes/simulation.ts";
import { TABLE } from "../../../sim/spec.ts";
import type { Intent } from "../intents.ts";

/** The shares of its travel beyond which a part is open enough to be filled, and within which it is shut. */
const OPEN_SHARE = 0.85;
const SHUT_SHARE = 0.03;
/** What is open by this share at the start is left as it is. */
const AJAR_SHARE = 0.6;
const LIFTED = 0.1;

export const opens = ({ verb }: Pick<Goal, "verb">): boolean => verb === "open" || verb === "turn_on";

/** A goal's step is judged by its predicate, and any other by contact or by its joint. */
export function holds({ scene, world }: Simulation, step: Goal): boolean {
  if (step.predicate) return checkPredicate(world, step.predicate).reason === "ok";
  const object = scene.objects[step.objects[0]];
  const body = handledBody(object);
  if ("destination" in step) {
    const { destination, relation } = step;
    const base =
      destination === "table" || !isInOrOn(relation) ? [TABLE] : bodiesOf(scene.objects[destination]);
    return world.supports(body).some((other) => base.includes(other));
  }
  if (isArticulated(object))
    return opens(step) ? world.openShare(body) > OPEN_SHARE : world.openShare(body) < SHUT_SHARE;
  const rise = world.state.bodies[body].position[2] - world.spec.bodies[body].pose.position[2];
  return step.verb === "lift" && isGrasped(world, body) && rise > LIFTED;
}

/** The task's goals in an order that works, after opening whatever has to be filled. */
export function planSteps({ scene, world }: Simulation): Intent[] {
  const { goals, objects } = scene;
  const placements = goals.filter(isPlacement);
  const isFilled = (object: number): boolean =>
    placements.some(({ relation, destination }) => relation === "in" && destination === object);
  /** How many objects have to be placed under this one first. */
  const storey = (goal: Goal, depth = 0): number => {
    const under = isPlacement(goal) && placements.find((other) => other.objects[0] === goal.destination);
    return under && depth < goals.length ? storey(under, depth + 1) : depth;
  };
  // A drawer that is open is in the way of others, so one that is not to be filled is shut first.
  const rank = (goal: Goal): number => {
    if (isPlacement(goal)) return storey(goal);
    if (goal.verb !== "close") return -1;
    return isFilled(goal.objects[0]) ? goals.length + 1 : -2;
  };
  const openings = objects.flatMap((object, i): Intent[] =>
    isFilled(i) &&
    isArticulated(object) &&
    world.openShare(handledBody(object)) < AJAR_SHARE &&
    !goals.some((goal) => goal.verb === "open" && goal.objects[0] === i)
      ? [{ verb: "open", objects: [i], sentence: `open the ${object.label}` }]
      : [],
  );
  return [...openings, ...goals.map((goal, i) => ({ ...goal, goal: i }))].sort((a, b) => rank(a) - rank(b));
}
