// What a physics engine offers. Each engine implements it in a folder of its own, and `openWorld` gives one.
// A body is its index in `spec.bodies`. Where bodies are listed, the table is `TABLE`, and the order is ascending.
import type { Pose, Vec3 } from "./pose.ts";
import type { Action, ActionSpace } from "./robot/action-spaces.ts";
import type { Solid } from "./shapes.ts";
import type { WorldSpec, WorldState } from "./spec.ts";

/** A table, a robot and some bodies under physics. The same spec and actions always give the same states. */
export interface World {
  readonly spec: WorldSpec;
  readonly controlHz: number;
  /** The engine's tuned values, as plain data. They are part of the physics fingerprint. */
  readonly engineSettings: Readonly<Record<string, unknown>>;
  /** Control steps taken. */
  readonly steps: number;
  /** Later steps leave the returned object as it is, so callers can keep it. */
  readonly state: WorldState;

  /** Runs one control step. The action must be valid: see `actionFault`. */
  step(space: ActionSpace, action: Action): void;
  /** Sets a body down elsewhere, at rest. It is for what happens to the scene, never for what the robot does. */
  relocate(body: number, pose: Pose): void;

  centreOfMass(body: number): Vec3;
  /** The velocity of a body's centre of mass, and its spin, as seen from another body or, by default, the table. */
  velocity(body: number, from?: number): { linear: Vec3; angular: Vec3 };
  /** How far a jointed body is from shut, as a share of its travel. */
  openShare(body: number): number;
  /** The bodies that each of the two fingers touches. */
  fingerContacts(): number[][];
  /** Whether either finger touches a body. */
  isTouchedByFinger(body: number): boolean;
  /** The bodies that a body rests on directly. */
  supports(body: number): number[];
  /** How far solids at `pose` can be lowered before they meet the table or a body that is not ignored. */
  dropDistance(solids: readonly Solid[], pose: Pose, ignored: readonly number[]): number;

  snapshot(): WorldSnapshot;
  /** An independent world that goes on, bit for bit, as this one would. */
  fork(): World;
  /** Releases the engine's memory. Call it on every world, forked and restored ones too. */
  free(): void;
}

/** A world at one moment. It outlives that world, and needs no freeing. */
export interface WorldSnapshot {
  /** The engine's state, in its own format. */
  readonly physics: Uint8Array;
  /** A new world that goes on, bit for bit, from that moment. It can be called any number of times. */
  restore(): World;
}
