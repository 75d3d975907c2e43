import { COLOR_NAMES } from "../../scenes/catalogue/colors.ts";
import { KINDS, type KindName } from "../../scenes/catalogue/index.ts";
import { choose, type Random } from "../../scenes/random.ts";
import type { Target } from "../../scenes/scene.ts";
import type { Task, TaskGoal, TaskObject } from "../../scenes/task/task.ts";

const USUAL_COLOR_SHARE = 0.5;

/** Builds a random task. An object is its index. */
export class Draft {
  readonly objects: TaskObject[] = [];
  readonly goals: TaskGoal[] = [];
  readonly random: Random;
  order: Task["order"] = "any";

  constructor(random: Random) {
    this.random = random;
  }

  pick<T>(...options: readonly T[]): T {
    return choose(this.random, options);
  }

  add(kind: KindName, more: Partial<TaskObject> = {}): number {
    const color = this.random() < USUAL_COLOR_SHARE ? KINDS[kind].color : this.pick(...COLOR_NAMES);
    const name = `${kind} ${this.objects.length}`;
    return this.objects.push({ name, kind, color, count: 1, open: false, ...more }) - 1;
  }

  several(kinds: readonly KindName[], count: number): number[] {
    return Array.from({ length: count }, () => this.add(this.pick(...kinds)));
  }

  at(destination: number, part?: string): Target & { destination: number } {
    return {
      relation: KINDS[this.objects[destination].kind as KindName].inside ? "in" : "on",
      destination,
      part,
    };
  }

  /** Its id seeds its random streams, so its scenes differ from every suite's at any seed. */
  task(id: string): Task {
    const { objects, goals, order } = this;
    return { id, family: id, instruction: "", kinds: new Map(), objects, goals, order, source: id };
  }

  put(object: number, target: Target): void {
    this.goals.push({ verb: "put", object, count: 1, except: [], ...target });
  }
}
