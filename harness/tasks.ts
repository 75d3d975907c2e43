import { KIND_NAMES, KINDS } from "../scenes/catalogue/index.ts";
import { assemble } from "../scenes/placement/assemble.ts";
import type { Order } from "../scenes/scene.ts";
import { selectTasks } from "../scenes/task/library.ts";
import { subgoalCount } from "../scenes/task/task.ts";
import { AXES, at, ORIGIN } from "../sim/pose.ts";
import { extent } from "../sim/shapes.ts";

export interface TaskListing {
  id: string;
  family: string;
  /** How many subgoals it has: "two cubes" is two. */
  goals: number;
  instruction: string;
}

export interface TaskDescription extends TaskListing {
  implicit: string | null;
  order: Order;
  objects: { name: string; kind: string; color: string; count: number }[];
  subgoals: string[];
}

export interface KindListing {
  kind: string;
  color: string;
  /** Metres along x, y and z. */
  size: number[];
  /** Kilograms, or null if it is fixed to the table. */
  mass: number | null;
  /** The relations for which it can be the destination. */
  holds: string[];
}

export function listTasks(suite = "all"): TaskListing[] {
  return selectTasks(suite, []).map((task) => ({
    id: task.id,
    family: task.family,
    goals: subgoalCount(task),
    instruction: task.instruction,
  }));
}

/** A built-in task, or every task of a file. */
export function describeTasks(idOrFile: string): TaskDescription[] {
  return selectTasks(undefined, [idOrFile]).map((task) => ({
    id: task.id,
    family: task.family,
    goals: subgoalCount(task),
    instruction: task.instruction,
    implicit: task.implicit ?? null,
    order: task.order,
    objects: task.objects.map(({ name, kind, color, count }) => ({
      name,
      kind,
      color: color ?? KINDS[kind].color,
      count,
    })),
    subgoals: assemble(task, 0).scene.goals.map(({ sentence }) => sentence),
  }));
}

export function listKinds(): KindListing[] {
  return KIND_NAMES.map((kind) => {
    const { color, mass, solids, inside, moving, rounded } = KINDS[kind];
    const size = AXES.map((axis) => extent(solids, at(ORIGIN), axis)).map(
      ([least, most]) => Math.round(1000 * (most - least)) / 1000,
    );
    return {
      kind,
      color,
      size,
      mass,
      holds: [...(inside ? ["in"] : []), ...(rounded || (inside && !moving) ? [] : ["on"])],
    };
  });
}
