// What the steps of a plan mean in the true scene.

import type { Check } from "../../scenes/goals/clauses.ts";
import { verbOf } from "../../scenes/goals/verbs/index.ts";
import { randomStream } from "../../scenes/random.ts";
import {
  type Goal,
  isArticulated,
  isInOrOn,
  labelOf,
  leastOf,
  type Relation,
  type Scene,
  type SceneObject,
  type Target,
} from "../../scenes/scene.ts";
import type { Simulation } from "../../scenes/simulation.ts";
import { names } from "../names.ts";
import type { Subgoal } from "../parts.ts";
import { describesArea, namesTableArea } from "./libero/names.ts";
import { objectsNamed } from "./names.ts";
import { skillOf } from "./skills/index.ts";

/** A goal of the task, with its index, or a step that only prepares for one. */
export type Intent = Goal & { goal?: number };

/** Checks each of its objects at this instant. */
export const checksOf = ({ checker, scene }: Simulation, intent: Intent): Check[] =>
  "destination" in intent
    ? checker.put(intent.objects, intent)
    : verbOf(intent).check(intent, { checker, scene, pools: [], handled: [] });

/** "On" a bowl and "in" a plate can each mean only one place. */
const sameRelation = (said: Relation, meant: Relation, destination: SceneObject | undefined): boolean =>
  said === meant || ([said, meant].every(isInOrOn) && !(destination && isArticulated(destination)));

export class Intents {
  readonly #scene: Scene;
  readonly #known = new WeakMap<Subgoal, Intent | undefined>();
  readonly #served = new Set<number>();
  readonly #mentioned = new Set<number>();
  readonly #randomRanks: number[];

  constructor(scene: Scene) {
    this.#scene = scene;
    this.#randomRanks = scene.objects.map(randomStream(scene.task, scene.seed, "vague names"));
  }

  /** Makes an intent a subgoal, and remembers the pair, since names cannot tell identical objects apart. */
  express(intent: Intent): Subgoal {
    const { objects } = this.#scene;
    const { verb, sentence } = intent;
    const where =
      "destination" in intent
        ? { relation: intent.relation, destination: labelOf(objects, intent.destination), part: intent.part }
        : {};
    const least = leastOf(intent);
    const quantity = least ? { least } : intent.objects.length > 1 && { anyOne: true };
    const which = "which" in intent && { which: intent.which };
    const object = objects[intent.objects[0]].label;
    const subgoal = { verb, object, ...where, ...which, sentence, ...quantity };
    this.#known.set(subgoal, intent);
    return subgoal;
  }

  /** Another planner's step is matched to the first goal that fits it and is still unmatched. Undefined if it names a missing object. */
  of(subgoal: Subgoal): Intent | undefined {
    if (!this.#known.has(subgoal)) {
      const said = this.#read(subgoal);
      this.#known.set(subgoal, said && (this.#goalServed(said) ?? said));
    }
    return this.#known.get(subgoal);
  }

  /** As `of`, for steps that are only proposed, so no goal is used up. */
  supposing(subgoals: readonly Subgoal[]): (Intent | undefined)[] {
    const scratch = new Intents(this.#scene);
    for (const goal of this.#served) scratch.#served.add(goal);
    for (const object of this.#mentioned) scratch.#mentioned.add(object);
    return subgoals.map((subgoal) => (this.#known.has(subgoal) ? this : scratch).of(subgoal));
  }

  /** Words that fit several objects mean one of them at random, so that the goal does not repair a vague plan. */
  #draw(objects: number[]): number | undefined {
    return objects.toSorted((a, b) => this.#randomRanks[a] - this.#randomRanks[b]).at(0);
  }

  #read(subgoal: Subgoal): Intent | undefined {
    const [scene, skill] = [this.#scene, skillOf(subgoal)];
    const fitting = objectsNamed(subgoal.object, scene).filter((i) => skill.appliesTo(scene.objects[i]));
    const object = this.#draw(fitting.filter((i) => !this.#mentioned.has(i))) ?? this.#draw(fitting);
    if (object === undefined) return undefined;
    this.#mentioned.add(object);
    const onTable =
      names(subgoal.destination, undefined) || (scene.world.imported && namesTableArea(subgoal.destination));
    const destination = onTable
      ? "table"
      : this.#draw(objectsNamed(subgoal.destination, scene).filter((i) => i !== object));
    return skill.interpret(subgoal, { scene, object, fitting, destination });
  }

  #goalServed(said: Intent): Intent | undefined {
    const { goals, objects } = this.#scene;
    const describes = (target: Target): boolean =>
      "destination" in said &&
      said.destination === target.destination &&
      said.part === target.part &&
      sameRelation(said.relation, target.relation, objects[Number(target.destination)]);
    const describesItsArea = (own: Goal & Target): boolean =>
      own.predicate !== undefined && "destination" in said && describesArea(said, own, this.#scene);
    const goal = goals.findIndex(
      (own, i) =>
        !this.#served.has(i) &&
        // LIBERO judges a push as it does a put. To put a mug on a rack is to hang it.
        (own.verb === said.verb ||
          (own.predicate && own.verb === "put" && said.verb === "push") ||
          (own.verb === "hang" && said.verb === "put")) &&
        own.objects.includes(said.objects[0]) &&
        (!("destination" in own) || describes(own) || describesItsArea(own)),
    );
    if (goal < 0) return undefined;
    this.#served.add(goal);
    return { ...goals[goal], goal };
  }
}
