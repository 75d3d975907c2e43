// Oracles with mistakes made on purpose: for the hard cases of a dataset, and to see what repairs them.
import { halfSize } from "../../scenes/outline.ts";
import { choose, type Random } from "../../scenes/random.ts";
import { isArticulated, isPlacement, type Scene } from "../../scenes/scene.ts";
import type { Grounding, Planner, Subgoal } from "../parts.ts";
import type { Intent, Intents } from "./intents.ts";

const MISTAKE_SHARE = 0.4;

/** The same step with another loose object, or with another open container. */
function mistakesFor(intent: Intent | undefined, { objects, goals, world }: Scene): Intent[][] {
  if (!intent || !isPlacement(intent) || intent.goal === undefined || intent.destination === "table")
    return [];
  const { verb, sentence, relation, destination, part } = intent;
  const step = { verb, sentence, objects: intent.objects };
  const others = [...objects.entries()].filter(
    ([i, object]) => i !== destination && !intent.objects.includes(i) && !isArticulated(object),
  );
  const intentsByObject = others
    .filter(
      ([i, { outline, inside, surface }]) =>
        !inside &&
        !surface &&
        2 * Math.min(...halfSize(outline)) < world.robot.gripper.maxOpening &&
        !goals.some((goal) => goal.objects.includes(i)),
    )
    .map(([i]): Intent => ({ ...step, objects: [i], relation, destination, part }));
  const containers = others
    .filter(([, { inside, surface, parts }]) => (inside || surface) && !parts)
    .map(
      ([i, { inside }]): Intent => ({
        ...step,
        verb: verb === "hang" ? "put" : verb,
        relation: inside ? "in" : "on",
        destination: i,
      }),
    );
  return [intentsByObject, containers].filter((choices) => choices.length > 0);
}

/** A mistake lasts for a subgoal's first attempt. */
export function sloppyGrounding(
  correct: Grounding,
  scene: Scene,
  intents: Intents,
  random: Random,
): Grounding {
  const begun = new Set<number>();
  let mistake: Subgoal | undefined;
  return {
    ground(situation) {
      const { plan, index, phase } = situation;
      if (phase === "reach") {
        const choices =
          !begun.has(index) && random() < MISTAKE_SHARE ? mistakesFor(intents.of(plan[index]), scene) : [];
        mistake = choices.length > 0 ? intents.express(choose(random, choose(random, choices))) : undefined;
        begun.add(index);
      }
      return correct.ground({ ...situation, plan: mistake ? plan.with(index, mistake) : plan });
    },
  };
}

/** Pulls one step of a plan forward. In many tasks that does no harm. */
export const sloppyPlanner = (correct: Planner, random: Random): Planner => {
  let mistaken: Subgoal[] | undefined;
  return {
    async plan(observation) {
      if (mistaken) return mistaken;
      const plan = await correct.plan(observation);
      const from = Math.ceil(random() * (plan.length - 1));
      mistaken = plan.toSpliced(from, 1).toSpliced(Math.floor(random() * from), 0, plan[from]);
      return mistaken;
    },
  };
};
