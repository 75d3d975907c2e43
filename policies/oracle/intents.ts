// What the steps of a plan mean in the true scene.

import {
  type Goal,
  labelOf,
  type Relation,
  type Scene,
  type Target,
  type Thing,
} from "../../scenes/scene.ts";
import type { Subgoal } from "../parts.ts";
import { names } from "./names.ts";

/** A goal of the task, with its index, or a step that only prepares for one. */
export type Intent = Goal & { goal?: number };

/** "On" a bowl and "in" a plate can each mean only one place. */
const sameRelation = (said: Relation, meant: Relation, destination: Thing | undefined): boolean =>
  said === meant ||
  ([said, meant].every((relation) => relation === "in" || relation === "on") && !destination?.handle);

export class Intents {
  readonly #scene: Scene;
  readonly #known = new WeakMap<Subgoal, Intent | undefined>();
  readonly #served = new Set<number>();

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** Puts an intent into words, and remembers it, since words cannot tell identical things apart. */
  express(intent: Intent): Subgoal {
    const { things } = this.#scene;
    const { verb, sentence } = intent;
    const where =
      intent.verb === "put"
        ? { relation: intent.relation, destination: labelOf(things, intent.destination), part: intent.part }
        : {};
    const subgoal = { verb, object: things[intent.things[0]].label, ...where, sentence };
    this.#known.set(subgoal, intent);
    return subgoal;
  }

  /** Another planner's step serves the first goal that it describes and that no earlier step serves. Nothing, if it names what is not there. */
  of(subgoal: Subgoal): Intent | undefined {
    if (!this.#known.has(subgoal)) this.#known.set(subgoal, this.#asGoal(subgoal) ?? this.#byNames(subgoal));
    return this.#known.get(subgoal);
  }

  #asGoal({ verb, object, destination, relation, part }: Subgoal): Intent | undefined {
    const { goals, things } = this.#scene;
    const describes = (target: Target): boolean =>
      names(destination, target.destination === "table" ? undefined : things[target.destination]) &&
      sameRelation(relation ?? target.relation, target.relation, things[Number(target.destination)]) &&
      (part ?? target.part) === target.part;
    const goal = goals.findIndex(
      (own, i) =>
        !this.#served.has(i) &&
        own.verb === verb &&
        names(object, things[own.things[0]]) &&
        (own.verb !== "put" || describes(own)),
    );
    if (goal < 0) return undefined;
    this.#served.add(goal);
    return { ...goals[goal], goal };
  }

  #byNames({ verb, object, destination, relation, part, sentence }: Subgoal): Intent | undefined {
    const all = this.#scene.things;
    const things = all.flatMap((thing, i) =>
      names(object, thing) && (verb === "put" || thing.handle) ? [i] : [],
    );
    const named = names(destination, undefined)
      ? "table"
      : all.findIndex((thing) => names(destination, thing));
    if (things.length === 0) return undefined;
    if (verb !== "put") return { verb, things, sentence };
    if (named === -1) return undefined;
    return {
      verb,
      things,
      sentence,
      destination: named,
      relation: relation ?? (named !== "table" && all[named].inside ? "in" : "on"),
      part,
    };
  }
}
