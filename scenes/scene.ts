// A task at one seed, with everything resolved. Plain data: a record holds it, so it outlives the catalogue.

import { ID } from "../sim/camera.ts";
import type { Vec3 } from "../sim/pose.ts";
import type { WorldSpec } from "../sim/spec.ts";
import type { Goal, TaskGoal } from "./goals/verbs/index.ts";
import type { Perturbation } from "./perturbations/perturbation.ts";

/** An outline seen from above, centred on its owner's origin. */
export type Outline =
  { type: "circle"; radius: number } | { type: "rectangle"; size: readonly [number, number] };

/** A volume over a floor, in its body's frame. `flare` is how much wider, on each side, it is at the top. */
export interface Region {
  outline: Outline;
  floor: number;
  top: number;
  flare: number;
}

/** An object as goals and oracles know it. */
export interface SceneObject {
  /** Its name in the task, with a number if there are several. */
  name: string;
  kind: string;
  color: string;
  /** What a sentence calls it, such as "red cube". */
  label: string;
  /** The body that is moved or opened. */
  body: number;
  /** The body that stands on the table: the same one, unless there is a joint. */
  base: number;
  /** Whichever of the two holds what is `in` it. */
  holder: number;
  outline: Outline;
  /** What counts as `in`. Only containers have it. */
  inside?: Region;
  /** What counts as `on`, for plates and trays. Other objects use their top face. */
  surface?: Region;
  /** Named places within it, such as a carton's cells. */
  parts?: Record<string, Region & { centre: Vec3 }>;
  /** It is meant to stand, so it can be knocked over. */
  upright?: true;
  /** Where the hand takes hold to open and close it, in the frame of `body`. */
  handle?: Vec3;
}

/** Whether a pixel with this id shows the object. */
export const hasId = ({ body, base }: SceneObject, id: number): boolean =>
  id === ID.firstBody + body || id === ID.firstBody + base;

export const RELATIONS = ["in", "on", "left_of", "right_of", "behind", "in_front_of", "next_to"] as const;
export type Relation = (typeof RELATIONS)[number];
/** Under any other relation an object lies on the table, beside its destination. */
export const isInOrOn = (relation: Relation): relation is "in" | "on" =>
  relation === "in" || relation === "on";

export type Order = "any" | "sequence" | "milestones";

/** An index into `objects`, or the table. */
export type Destination = number | "table";

/** Where something is, or should be. */
export interface Target {
  relation: Relation;
  destination: Destination;
  part?: string;
}

export const ON_TABLE: Target = { relation: "on", destination: "table" };

export const sameTarget = (a: Target, b: Target): boolean =>
  a.relation === b.relation && a.destination === b.destination && a.part === b.part;

/** An object that must not end at a target. */
export interface Exclusion extends Target {
  object: number;
}

/** A task's target names an entry under `objects`, and a scene's one object. `groups` has each entry's objects. */
export const targetIn = (groups: number[][], { relation, destination, part }: Target): Target => ({
  relation,
  destination: destination === "table" ? destination : groups[destination][0],
  part,
});

/** One subgoal of the task. Its verb's module, in goals/verbs/, gives its keys. */
export type { Goal };

/** What the hand takes hold of for a goal: any one of these. */
export const handledFor = (goal: Goal): number[] => ("scoop" in goal ? [goal.scoop] : goal.objects);

/** How many objects a goal asks for at least, if more of them do no harm. Any other subgoal is filled by exactly one. */
export const leastOf = (goal: Goal | TaskGoal): number | undefined =>
  "least" in goal ? goal.least : undefined;

/** Whether the hand itself, with no tool, takes the goal's object to a destination. */
export const isPlacement = <Each extends Goal | TaskGoal>(
  goal: Each,
): goal is Exclude<Extract<Each, Target>, { scoop: number }> => "destination" in goal && !("scoop" in goal);

export interface Scene {
  task: string;
  seed: number;
  instruction: string;
  world: WorldSpec;
  objects: SceneObject[];
  goals: Goal[];
  exclusions: Exclusion[];
  order: Order;
  perturbation: Perturbation;
}

export const labelOf = (objects: readonly Pick<SceneObject, "label">[], destination: Destination): string =>
  destination === "table" ? destination : objects[destination].label;
