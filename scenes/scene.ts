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

/** A drawer, a lid or the like. Its body has the joint. */
export interface MovingPart {
  body: number;
  /** Where the hand takes hold to move it, in its own frame. */
  handle: Vec3;
  /** The object's `inside` is in this part, and moves with it. */
  holds: boolean;
}

/** An object as goals and oracles know it. */
export interface SceneObject {
  /** Its name in the task, with a number if there are several. */
  name: string;
  kind: string;
  color: string;
  /** What a sentence calls it, such as "red cube". */
  label: string;
  /** The body that stands on the table. Its moving parts are jointed to it. */
  body: number;
  movingParts: MovingPart[];
  outline: Outline;
  /** What counts as `in`. Only containers have it. */
  inside?: Region;
  /** What counts as `on`, for plates and trays. Other objects use their top face. */
  surface?: Region;
  /** Named places within it, such as a carton's cells. */
  parts?: Record<string, Region & { centre: Vec3 }>;
  /** It is meant to stand, so it can be knocked over. */
  upright?: true;
}

/** Whether it has a drawer, a lid or another moving part. */
export const isArticulated = ({ movingParts }: SceneObject): boolean => movingParts.length > 0;

export const bodiesOf = ({ body, movingParts }: SceneObject): number[] => [
  body,
  ...movingParts.map((part) => part.body),
];

/** The body that the hand takes hold of. A goal that names an articulated object means its first moving part. */
export const handledBody = ({ body, movingParts }: SceneObject): number => movingParts[0]?.body ?? body;

/** The body that holds what is `in` an object: a cabinet's drawer, but a box itself and not its lid. */
export const holderOf = ({ body, movingParts }: SceneObject): number =>
  movingParts.find((part) => part.holds)?.body ?? body;

/** Whether a pixel with this id shows the object. */
export const hasId = (object: SceneObject, id: number): boolean =>
  bodiesOf(object).includes(id - ID.firstBody);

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
  /** For `next_to`: the metres that a wide object's centre may be further off. */
  wider?: number;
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
  /** An imported scene has its benchmark's. Any other's follows from its goals. */
  stepLimit?: number;
}

export const labelOf = (objects: readonly Pick<SceneObject, "label">[], destination: Destination): string =>
  destination === "table" ? destination : objects[destination].label;
