// What a physics engine must do. Each engine implements it in a folder of its own, and `World` does the rest.
// A body is its index in `spec.bodies`. Lists of bodies are in ascending order, with the table as `TABLE`.
import type { Pose, Vec3 } from "./pose.ts";
import type { Action, ActionSpace } from "./robot/action-spaces.ts";
import type { Solid } from "./shapes.ts";
import type { RobotState } from "./spec.ts";

export interface Velocity {
  /** Of the centre of mass. */
  linear: Vec3;
  angular: Vec3;
}

export interface ContactFilter {
  /** The least z of the contact's normal, taken toward the body. */
  leastUpward: number;
  /** Only contacts that bear a force count. Two edges that only graze each other can have any normal. */
  loaded: boolean;
}

export const ANY_CONTACT: ContactFilter = { leastUpward: -Infinity, loaded: false };

/** It starts with the gripper open and its contacts already found. The same calls always give the same bits. */
export interface Engine {
  /** Its tuned values, as plain data. They are part of the physics fingerprint. */
  readonly settings: Readonly<Record<string, unknown>>;
  /** Physics ticks a second: at least `MAX_CONTROL_HZ`. */
  readonly tickHz: number;

  /** Carries out a valid action over some ticks. */
  advance(space: ActionSpace, action: Action, ticks: number): void;
  /** The action, less its gripper command, that sends the hand toward a pose in a step of `seconds`. */
  actionToward(space: Exclude<ActionSpace, "ee_pose">, hand: Pose, seconds: number): number[];
  /** Sets a body down elsewhere, at rest. Imported scenes are never disturbed, so their engine lacks it. */
  relocate?(body: number, pose: Pose): void;

  handPose(): Pose;
  jointAngles(): number[];
  fingerState(): Pick<RobotState, "opening" | "fingers" | "grasping">;
  bodyPoses(): Pose[];
  centreOfMass(body: number): Vec3;
  velocity(body: number): Velocity;
  /** The bodies that each of the two fingers touches. */
  fingerContacts(): number[][];
  /** The bodies that touch a body. */
  contacts(body: number, filter: ContactFilter): number[];
  /** The bodies that the arm's base or links come within `margin` of, at these joint angles. Only our own tasks ask. */
  armOverlaps?(joints: readonly number[], margin: number): number[];
  /** How far solids at `pose` can be lowered before they meet the table or a body that is not ignored. Only the oracles of our own tasks ask. */
  dropDistance?(solids: readonly Solid[], pose: Pose, ignored: readonly number[]): number;

  snapshot(): Snapshot<Engine>;
  free(): void;
}

/** An engine or a world at one moment. It outlives that one, and needs no freeing. */
export interface Snapshot<Restored> {
  /** The engine's state, in its own format. */
  readonly physics: Uint8Array;
  /** A new one that goes on, bit for bit, from that moment. It can be called any number of times. */
  restore(): Restored;
}
