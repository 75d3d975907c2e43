// A draft of a question, before the simulator has checked its answer.

import type { PlanStep } from "../../../policies/oracle/attempt.ts";
import { isPlacement } from "../../../scenes/scene.ts";
import type { Simulation } from "../../../scenes/simulation.ts";
import type { Vec3 } from "../../../sim/pose.ts";
import type { SceneEdit } from "./scene-edit.ts";

/** A point of an object: in the frame of its moving part, or of its base. */
export interface ObjectPoint {
  object: number;
  point: Vec3;
  moving: boolean;
}

/** Steps that are run from the pictured state. They work if each is done and moves nothing else, and `after` then holds. */
export interface Trial {
  steps: PlanStep[];
  /** Whether the option, or the question, claims that the steps work. */
  works: boolean;
  after?: { words: string; holds(simulation: Simulation): boolean };
  /** An object that is removed before the steps run. */
  without?: number;
  /** The first step grasps here, and not at its object's handle. */
  hold?: ObjectPoint;
}

export interface Option {
  /** A function gets the option's place among the four, from 1. */
  text: string | ((place: number) => string);
  /** The option is right if all of them come out as they say. */
  trials: Trial[];
  /** The option has a picture of its own, of the world after these steps. */
  picture?: PlanStep[];
}

export interface Draft {
  /** What stands in the way, or what the scene is built on. */
  setup: string;
  question: string;
  /** What the question itself asserts. */
  premises?: Trial[];
  /** Four with the same wording, so that the text alone favours none. The first is meant to be right. */
  options: Option[];
  trace: { preconditions: string; action: string; effects: string };
}

export type QuestionTemplate = (edit: SceneEdit) => Draft;

export const works = (...steps: PlanStep[]): Trial => ({ steps, works: true });
export const fails = (...steps: PlanStep[]): Trial => ({ steps, works: false });

/** The first step is what lets the second work. */
export const enables = (first: PlanStep, second: PlanStep): Trial[] => [fails(second), works(first, second)];

export const quoted = ({ sentence }: PlanStep): string => `"${sentence}"`;
export const inSequence = (steps: readonly PlanStep[]): string =>
  steps.map(({ sentence }) => sentence).join(", then ");
export const numbered = (steps: readonly PlanStep[]): string =>
  steps.map(({ sentence }, i) => `${i + 1}. ${sentence}`).join("\n");

/** Whether a step's object is at rest where the step would put it. */
export const isInPlace = ({ checker }: Simulation, step: PlanStep): boolean =>
  isPlacement(step) && checker.put(step.objects, step)[0].reason === "ok";

export const allInPlace = (goals: readonly PlanStep[]): Trial["after"] => ({
  words: "the task is done",
  holds: (simulation) => goals.every((goal) => isInPlace(simulation, goal)),
});
