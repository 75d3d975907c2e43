// What the oracles need to plan and carry out a goal verb. Each skill is a module in this folder and a line in index.ts.

import type { Destination, Goal, Scene, SceneObject } from "../../../scenes/scene.ts";
import type { Simulation } from "../../../scenes/simulation.ts";
import type { Subgoal } from "../../parts.ts";
import type { ResolvedDirective } from "../directive.ts";
import type { HandController, Move } from "../hand-controller.ts";
import type { PlanState } from "../plan-state.ts";

/** The scene's objects that another planner's step names. */
export interface Named {
  scene: Scene;
  /** The one that is meant, and all that the words fit. */
  object: number;
  fitting: number[];
  destination: Destination | undefined;
}

export interface ControlContext {
  simulation: Simulation;
  hand: HandController;
  /** What the subgoal's words mean in the scene, if anything. */
  intent(): Goal | undefined;
}

/** Moves the hand, a step at a time, from the moment that it has hold of the object. */
export interface Controller {
  move(directive: ResolvedDirective): Move;
  /** Its moves are already sized for the control rate. */
  setsOwnPace?: boolean;
}

export interface Skill<Own extends Goal> {
  /** Whether a step with this verb can be about the object. */
  appliesTo(object: SceneObject): boolean;
  /** Another planner's step as a goal. Nothing, if the scene lacks what it needs. */
  interpret(subgoal: Subgoal, named: Named): Own | undefined;
  /** Whether doing `goal` now would be in the way of `other`, or be undone by it. */
  waitsFor(goal: Own, other: Goal, state: PlanState): boolean;
  /** Whether `other`, of any verb, has to wait for `goal`. */
  mustPrecede?(goal: Own, other: Goal): boolean;
  /** Before all other steps, removes surplus objects from the goal's destination. */
  clearSurplus?(goal: Own, goals: readonly Goal[], state: PlanState): void;
  /** Adds the steps that the goal needs first, and notes what it changes. */
  prepare(goal: Own, state: PlanState): void;
  /** A correct plan can lose an achieved goal by such a step. */
  mayUndoGoals?: boolean;
  /** Its `control` moves the hand from the start, and not only from a grasp made from above. */
  makesOwnApproach?: boolean;
  control(context: ControlContext): Controller;
}
