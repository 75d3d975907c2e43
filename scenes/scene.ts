// A task at one seed, with everything resolved. Plain data: a record holds it, so it outlives the catalogue.
import type { Vec3 } from "../sim/pose.ts";
import type { WorldSpec } from "../sim/spec.ts";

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
export interface Thing {
  /** Its name in the task, with a number if there are several. */
  name: string;
  kind: string;
  /** What a sentence calls it, such as "red cube". */
  label: string;
  /** The body that is moved or opened, and that holds what is `in` it. */
  body: number;
  /** The body that holds what is `on` it: the same one, but for a drawer's cabinet. */
  base: number;
  outline: Outline;
  /** What counts as `in`. Only containers have it. */
  inside?: Region;
  /** What counts as `on`, for plates and trays. Other things use their top face. */
  surface?: Region;
  /** Where the hand takes hold to open and close it, in the frame of `body`. */
  handle?: Vec3;
}

export type Relation = "in" | "on";
export type Order = "any" | "sequence" | "milestones";

/** An index into `things`, or the table. */
export type Destination = number | "table";

/** One subgoal of the task. "Two cubes" makes two, each of which any cube of the group can fill. */
export type Goal = { sentence: string; things: number[] } & (
  | { verb: "put"; relation: Relation; destination: Destination }
  | { verb: "open" | "close" }
);

export interface Scene {
  task: string;
  seed: number;
  instruction: string;
  world: WorldSpec;
  things: Thing[];
  goals: Goal[];
  order: Order;
}

export const labelOf = (things: readonly Pick<Thing, "label">[], destination: Destination): string =>
  destination === "table" ? destination : things[destination].label;
