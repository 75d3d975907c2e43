import type { ColorName } from "../catalogue/colors.ts";
import type { KindName } from "../catalogue/index.ts";
import type { Order, Relation } from "../scene.ts";

/** An entry under `objects`: one thing, or a group of identical ones. */
export interface TaskObject {
  name: string;
  kind: KindName;
  color?: ColorName;
  count: number;
  at?: readonly [number, number];
  open: boolean;
  /** It starts in or on the object with this index. */
  start?: { relation: Relation; object: number };
}

/** Objects are named by their index. */
export type TaskGoal = { object: number; count: number } & (
  | { verb: "put"; relation: Relation; destination: number | "table" }
  | { verb: "open" | "close" }
);

/** A task that has passed every check that needs no physics. */
export interface Task {
  id: string;
  family: string;
  instruction: string;
  implicit?: string;
  objects: TaskObject[];
  goals: TaskGoal[];
  order: Order;
  /** `file:line`, for messages. It is no part of the task's identity. */
  source: string;
}

export const subgoalCount = (task: Task): number => task.goals.reduce((sum, goal) => sum + goal.count, 0);
