// What every lesson is built with: pools of kinds, and a draft of a task that also holds the request for it.
import { COLOR_NAMES } from "../../../scenes/catalogue/colors.ts";
import type { KindName } from "../../../scenes/catalogue/index.ts";
import type { Target } from "../../../scenes/scene.ts";
import type { TaskObject } from "../../../scenes/task/task.ts";
import { CONTAINER_KINDS, LOOSE_KINDS } from "../../learned/vocabulary.ts";
import { Draft } from "../draft.ts";
import type { Clause, Mention, Named } from "./request.ts";

export const LOOSE: KindName[] = [
  ...LOOSE_KINDS,
  "cube",
  "cube",
  "cube",
  "ball",
  "ball",
  "egg",
  "egg",
  "can",
];
export const BASES: KindName[] = ["cube", "cube", "cube", "can", "book", "block", "sponge", "die", "jar"];
export const SMALL: KindName[] = [
  "cube",
  "cube",
  "egg",
  "battery",
  "lemon",
  "ball",
  "die",
  "lime",
  "paper",
  "tangerine",
];
/** What a drawer can be shut on. */
export const LOW: KindName[] = [
  "cube",
  "egg",
  "marker",
  "battery",
  "sponge",
  "block",
  "lemon",
  "donut",
  "soap",
  "die",
];
export const ROOMY: KindName[] = ["tray", "bin", "basket"];

export class Lesson extends Draft {
  readonly clauses: Clause[] = [];

  chance(share: number): boolean {
    return this.random() < share;
  }

  /** An entry with a colour that no other of its kind has. */
  distinct(kinds: readonly KindName[], more: Partial<TaskObject> = {}): number {
    const entry = this.add(this.pick(...kinds), more);
    const added = this.objects[entry];
    const taken = this.objects.flatMap((each) =>
      each !== added && each.kind === added.kind ? each.color : [],
    );
    if (taken.includes(added.color))
      added.color = this.pick(...COLOR_NAMES.filter((color) => !taken.includes(color)));
    return entry;
  }

  times<T>(count: number, make: (i: number) => T): T[] {
    return Array.from({ length: count }, (_, i) => make(i));
  }

  kindOf(entry: number): KindName {
    return this.objects[entry].kind as KindName;
  }

  /** Often of one kind, so that only their colours tell them apart. */
  containers(count: number, load: number): number[] {
    const kinds = load > 3 * count ? ROOMY : CONTAINER_KINDS;
    const chosen = this.chance(0.35) ? [this.pick(...kinds)] : kinds;
    return this.times(count, () => this.distinct(chosen));
  }

  named(entry: number, count = this.objects[entry].count): Named {
    return { by: "name", entry, count };
  }

  say(objects: Mention[], to: Target): void {
    this.clauses.push({ type: "put", objects, to: { ...to } });
  }

  /** Some share a kind or a colour with what is there. */
  distractors(count: number): void {
    for (let i = 0; i < count; i++) {
      const model = this.pick(...this.objects);
      const isLoose = LOOSE.includes(model.kind as KindName);
      const kinds = isLoose && this.chance(0.3) ? [model.kind as KindName] : LOOSE;
      this.distinct(kinds, {
        count: this.pick(1, 1, 1, 1, 2, 3),
        ...(this.chance(0.15) && { color: model.color }),
      });
    }
  }
}
