// What an agent drives, and what is recorded of its calls. docs/agents.md describes each call.
import type { Observation, Size } from "../../scenes/observation.ts";
import type { Quat, Vec3 } from "../../sim/pose.ts";

export interface MoveResult {
  reached: boolean;
  /** `blocked`: something stopped the hand. `out-of-reach`: the arm cannot take that pose, and went part of the way. */
  status: "reached" | "blocked" | "out-of-reach";
  /** Where the hand is now, by the robot's own senses. */
  position: Vec3;
}

/**
 * Each call must be awaited before the next. One with wrong arguments throws `AgentFault` at once and changes nothing,
 * so it can be caught. When the episode ends, the call under way rejects with `EpisodeEnded`, and later ones never return.
 */
export interface Arm {
  /** Of the present step. Read it again after each move. */
  readonly observation: Observation;
  readonly cameras: readonly string[];
  /** The point in metres that a pixel sees, or null if nothing is there. The pixel is of a picture of `size`, or 224. */
  locate(camera: string, x: number, y: number, size?: Size): Promise<Vec3 | null>;
  /** Moves the point between the fingertips in a straight line. A number as `orientation` is the yaw of a hand that points down. */
  moveTo(point: Vec3, orientation?: Quat | number): Promise<MoveResult>;
  /** Whether the fingers hold something. */
  close(): Promise<boolean>;
  open(): Promise<void>;
  /** One control step. The action is `ee_delta`, unless the agent's module exports another `actionSpace`. */
  step(action: ArrayLike<number>): Promise<void>;
  /** Only records `words`, such as a model's reasoning, as a call of their own. */
  say(words: string): void;
}

/** Drives the arm through one episode. What it throws fails the episode, unless the infrastructure failed. */
export type AgentProgram = (arm: Arm) => unknown;

export interface ArmCall {
  /** The step at which the call was made. */
  step: number;
  /** A method of `Arm`. */
  name: string;
  /** As JSON. Empty for `say`. */
  arguments: unknown[];
  /** Missing if the call returns nothing, was refused, or was cut short by the episode's end. */
  result?: unknown;
  /** Why it was refused. */
  error?: string;
  /** What `say` was given. */
  words?: string;
}

/** Ends an agent whose episode is over. */
export class EpisodeEnded extends Error {
  override name = "EpisodeEnded";
}
