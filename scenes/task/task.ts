import type { ColorName } from "../catalogue/colors.ts";
import { type CustomKind, customKind } from "../catalogue/custom-kinds.ts";
import { KINDS, type KindName } from "../catalogue/index.ts";
import type { ObjectKind } from "../catalogue/kind.ts";
import type { TaskGoal } from "../goals/verbs/index.ts";
import type { Order, Target } from "../scene.ts";
import type { Setup } from "./setup.ts";

export const EXTREMES = ["leftmost", "rightmost", "frontmost", "backmost"] as const;
export type Extreme = (typeof EXTREMES)[number];

/** An entry under `objects`: one object, or a group of identical ones. In a task, a target's destination is an entry's index. */
export interface TaskObject {
  name: string;
  kind: string;
  color?: ColorName;
  count: number;
  at?: readonly [number, number];
  /** Radians about the vertical. Without it, the seed decides, or with `at` it is 0. */
  yaw?: number;
  lying?: true;
  /** A drawer or box starts open, or a stove on. */
  open: boolean;
  start?: Target & { destination: number };
}

export type { TaskGoal };

export interface ImportedTask {
  /** The hash of the asset that holds its scene and its start states. */
  asset: string;
  subgoals: number;
  /** Seeds run from 0 to one less than this. */
  starts: number;
}

/** A task that has passed every check that needs no physics. */
export interface Task extends Setup {
  id: string;
  family: string;
  instruction: string;
  implicit?: string;
  /** The file's own `instruction`, where the implicit one has taken its place. */
  explicit?: string;
  /** The kinds that its file defines. */
  kinds: Map<string, CustomKind>;
  objects: TaskObject[];
  goals: TaskGoal[];
  order: Order;
  /** An imported task has no `objects` or `goals` here. Its scene has them. */
  imported?: ImportedTask;
  /** A task with a mesh has no `objects` or `goals` until `loadTasks` has called this, and removed it. */
  withMeshes?(): Promise<Partial<Task> | undefined>;
  /** `file:line`, for messages. It is no part of the task's identity. */
  source: string;
}

export function kindOf({ kinds }: Pick<Task, "kinds">, { kind }: Pick<TaskObject, "kind">): ObjectKind {
  const own = kinds.get(kind);
  return own ? customKind(own) : KINDS[kind as KindName];
}

export const colorOf = (task: Task, object: TaskObject): ColorName =>
  object.color ?? kindOf(task, object).color;

/** The positions, such as "leftmost", by which goals choose members of a group. The nth of them is the group's nth object. */
export const extremesOf = ({ goals }: Pick<Task, "goals">, object: number): Extreme[] => [
  ...new Set(goals.flatMap((goal) => ("which" in goal && goal.object === object && goal.which) || [])),
];

export const subgoalCount = (task: Task): number =>
  task.imported?.subgoals ?? task.goals.reduce((sum, goal) => sum + goal.count, 0);
