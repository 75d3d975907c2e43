// The objects that a question adds to a recorded scene, and steps that handle them.
import type { PlanStep } from "../../../policies/oracle/attempt.ts";
import type { ColorName } from "../../../scenes/catalogue/colors.ts";
import { KINDS, type KindName } from "../../../scenes/catalogue/index.ts";
import { choose, type Random, shuffled } from "../../../scenes/random.ts";
import { ON_TABLE, type Scene, type Target } from "../../../scenes/scene.ts";
import { putSentence } from "../../../scenes/sentences.ts";
import type { Vec3 } from "../../../sim/pose.ts";

export interface AddedObject {
  kind: KindName;
  color: ColorName;
  label: string;
  /** Without it, the object stands on the table. */
  start?: Target & { destination: number };
  open?: boolean;
  /** It is a plain box of this size, whatever its kind. */
  size?: Vec3;
  lying?: boolean;
  /** The number of cubes that are heaped in it. No question names them. */
  heap?: number;
  /** It is meant to be out of sight. */
  hidden?: boolean;
}

/** Brown is too near the table's colour, and grey to white in a shadow. */
const COLORS: ColorName[] = ["red", "orange", "yellow", "green", "blue", "purple", "pink", "black", "white"];

export const FOUR = [0, 1, 2, 3];

/** Added objects come first in the scene, in order. Their colours are random, so a name does not hint at the answer. */
export class SceneEdit {
  readonly added: AddedObject[] = [];
  readonly random: Random;
  readonly #colors: ColorName[];
  readonly #recorded: Scene;

  constructor(recorded: Scene, random: Random) {
    this.random = random;
    this.#colors = shuffled(random, COLORS);
    this.#recorded = recorded;
  }

  /** Chooses a kind, if possible one that the scene lacks, since recorded objects of that kind are removed. */
  kind(...choices: KindName[]): KindName {
    const taken = [...this.#recorded.objects, ...this.added].map(({ kind }) => kind);
    const unused = choices.filter((kind) => !this.added.some((each) => each.kind === kind));
    const absent = unused.filter((kind) => !taken.includes(kind));
    return choose(this.random, [absent, unused, choices].find(({ length }) => length > 0) ?? choices);
  }

  add(kind: KindName, more: Partial<AddedObject> = {}): number {
    const color = this.#colors[this.added.length % COLORS.length];
    const label = `${color} ${kind === "milk" ? "milk carton" : kind}`;
    return this.added.push({ kind, color, label, ...more }) - 1;
  }

  four(kind: KindName, more: (i: number) => Partial<AddedObject> = () => ({})): number[] {
    return FOUR.map((i) => this.add(kind, more(i)));
  }

  /** Adds a stack, and returns its objects from the bottom up. */
  tower(kind: KindName, height: number): number[] {
    const objects = [this.add(kind)];
    while (objects.length < height)
      objects.push(this.add(kind, { start: this.at(objects[objects.length - 1]) }));
    return objects;
  }

  /** Adds an open container with room for several objects. */
  container(): number {
    return this.add(this.kind("tray", "plate", "basket"));
  }

  the(object: number): string {
    return `the ${this.added[object].label}`;
  }

  /** The target "in" a container, or "on" anything else. */
  at(destination: number, part?: string): Target & { destination: number } {
    return { relation: KINDS[this.added[destination].kind].inside ? "in" : "on", destination, part };
  }

  /** As in "in the red bowl". */
  where({ relation, destination, part }: Target): string {
    return `${relation} ${part ? `${part} of ` : ""}${destination === "table" ? "the table" : this.the(destination)}`;
  }

  put(object: number, to: number | Target): PlanStep & { verb: "put" } {
    const target = typeof to === "number" ? this.at(to) : to;
    return {
      verb: "put",
      objects: [object],
      ...target,
      sentence: putSentence(this.the(object), target, this.added),
    };
  }

  moveAside(object: number): PlanStep {
    return {
      ...this.put(object, ON_TABLE),
      sentence: `move ${this.the(object)} to a free part of the table`,
    };
  }

  openOrClose(verb: "open" | "close", object: number): PlanStep {
    return { verb, objects: [object], sentence: `${verb} ${this.the(object)}` };
  }
}
