// The interface of a goal verb. Each verb is a module in this folder and a line in index.ts.

import type { Pose, Vec3 } from "../../../sim/pose.ts";
import type { WorldSpec } from "../../../sim/spec.ts";
import type { Predicate } from "../../libero/predicates.ts";
import type { Exclusion, Scene, SceneObject, Target } from "../../scene.ts";
import type { GoalReader } from "../../task/resolve.ts";
import type { Task } from "../../task/task.ts";
import type { Check, Checker, History } from "../clauses.ts";
import type { DeliveryContext } from "../delivery.ts";
import type { GoalPool } from "../pools.ts";
import type { Reason } from "../verdict.ts";

/** A goal of a task: `count` subgoals about one entry of its objects. */
export interface TaskGoalOf<Name> {
  verb: Name;
  object: number;
  count: number;
}

/** One subgoal of a scene. "Two cubes" makes two, each of which any cube of the group can fill. */
export interface GoalOf<Name> {
  verb: Name;
  objects: number[];
  sentence: string;
  /** In an imported scene, what judges it in the place of the verb's own check. */
  predicate?: Predicate;
}

export interface BuildContext {
  task: Task;
  objects: readonly SceneObject[];
  /** For each entry under the task's `objects`, the indices of its objects in the scene. */
  groups: number[][];
}

export interface CheckContext {
  checker: Checker;
  scene: Scene;
  pools: readonly GoalPool[];
  /** Of the objects that have to be moved with a tool, those that a finger has ever touched. */
  handled: readonly number[];
  /** What this goal's check noted of an object at the step before. */
  historyOf?(object: number): History | undefined;
}

/** `InTask` is the verb's goal in a task, and `InScene` its goal in a scene. */
export interface VerbRules<InTask, InScene> {
  /** What an editor shows for the verb's key in a task file. */
  description: string;
  /** Reads the goal from a task file, and refuses what cannot be done. */
  resolve(goal: GoalReader): InTask;
  /** Why a goal of the task, of any verb, cannot be met together with this verb's goals. */
  conflict?(task: Pick<Task, "objects" | "goals" | "order">, index: number): string | undefined;
  /** Gives the goal its objects and its sentence. The order of its keys is part of a task's hash. */
  build(goal: InTask, context: BuildContext): InScene;
  exclusions?(goal: InTask, context: BuildContext): Exclusion[];
  /** Checks each of the goal's objects at one instant. */
  check(goal: InScene, context: CheckContext): Check[];
  /** How long a change must last to count. The default is `HOLD_SECONDS`. */
  holdSeconds?: number;
  /** Its share of an episode's step limit, where carrying one object to its place is 1. */
  work(goal: InScene): number;
  /** What the fingers take: the goal's object, that object's handle, a tool, or nothing, as in a push. */
  grasps: "object" | "handle" | "scoop" | "nothing";
  /** What the hand still holds when the goal is achieved. */
  endsHolding: "nothing" | "object" | "tool";
  /** It shuts a container, which hides what is inside. Such a goal may hold at the start, and be undone on the way. */
  shuts?: boolean;
  /** Whether the pictures of one step can show that it is achieved. */
  showsInPictures: boolean;
  /** The wordings that a model is offered for the steps of its plan. */
  forms: readonly string[];
  /** They are offered only with an instruction that has such a word, where a model would otherwise use them wrongly. */
  offeredFor?: RegExp;
}

/** How an object has to reach the goal's destination. */
interface WithDestination {
  /** Whether it is being moved as the verb asks. `before` is the answer of the step before. */
  isTaken(attempt: DeliveryContext, before: boolean): boolean;
  /** Whether it also counts if the destination was moved to the object. */
  destinationMayMove: boolean;
  /** The reason for an object that got there in any other way. */
  undelivered: Reason;
}

interface WithoutDestination {
  /** Where the hand has to go once it has hold. The oracle's box marks this point. */
  handGoal(object: SceneObject, world: WorldSpec, bodies: readonly Pose[]): Vec3;
}

export type VerbModule<InTask, InScene> = VerbRules<InTask, InScene> &
  (InScene extends Target ? WithDestination : WithoutDestination);
