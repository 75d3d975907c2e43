// The four parts of an agent, and what passes between them.
import type { Verb } from "../scenes/goals/verbs/index.ts";
import type { Observation, Size } from "../scenes/observation.ts";
import type { Relation } from "../scenes/scene.ts";
import type { Image, Pixel } from "../sim/camera.ts";
import type { Action, ActionSpace } from "../sim/robot/action-spaces.ts";

/** The part of an observation that a vision-language model or a verifier gets. A dataset's row can supply it too. */
export interface VisualObservation extends Pick<Observation, "step" | "instruction" | "image"> {
  /** A dataset's row can have no picture from the wrist. It is then black. */
  lacksWrist?: boolean;
}

export interface Subgoal {
  verb: Verb;
  /** Names as a reader would give them, such as "red cube". */
  object: string;
  relation?: Relation;
  destination?: string;
  /** A named part of the destination, such as "row 1 column 2". */
  part?: string;
  /** Which of several identical objects, by where it started: "leftmost", or a part such as "row 1 column 2". */
  which?: string;
  sentence: string;
  /** Of a step that was not rendered from a goal: its sentence, normalised. It may say more than the fields do. */
  wording?: string;
  /** It moves at least this many of its objects, as a pour does. Any other step moves one. */
  least?: number;
  /** Any one of several identical objects will do: "a cube", not "the cube". */
  anyOne?: boolean;
  /** From a planner that grounds as it plans. `--grounding joint` uses them. */
  marks?: Marks;
  /** From a planner that gives one step at a time. If it repeats an earlier step, that one may have failed. */
  stepwise?: boolean;
}

export type Box = readonly [left: number, top: number, right: number, bottom: number];

/** Where a subgoal's object is and where it should go, in pixels of the main image at 224 x 224. */
export interface Marks {
  point: Pixel;
  box: Box;
}

/** `reach` shows the crosshair. `deliver` starts at the grasp and shows the box. A `push` has no grasp, so it shows both. */
export type Phase = "reach" | "deliver" | "push";

/** What the orchestrator asks of the policy. */
export interface Directive {
  subgoal: Subgoal;
  phase: Phase;
  /** Missing if the prompt is blank. */
  marks?: Marks;
}

export interface PolicyObservation extends Observation {
  /** Missing if there is no planner. */
  directive?: Directive;
  /** The main image with the crosshair or the box on it. */
  prompt(size?: Size): Promise<Image>;
}

export interface Situation {
  observation: Observation;
  plan: readonly Subgoal[];
  /** The current subgoal's place in the plan. */
  index: number;
  phase: Phase;
  /** The marks that the policy has been shown for this subgoal, if any. */
  marks?: Marks;
  /** Steps since the marks were drawn. */
  age: number;
}

export interface Switch {
  /** The subgoal to work on from now. The plan's length says that the plan is finished. */
  index: number;
  /** Draw the marks again, though the subgoal is the same. */
  redraw?: boolean;
}

/** Proposals that have just failed in a look-ahead, oldest first. */
export type Rejected = readonly (readonly Subgoal[])[];

export interface Planner {
  plan(observation: Observation, rejected?: Rejected): Subgoal[] | Promise<Subgoal[]>;
  /** More steps, or none. Called at every step while the plan is finished. */
  extend?(situation: Situation, rejected?: Rejected): Promise<Subgoal[]>;
}

export interface Grounding {
  ground(situation: Situation): Marks | Promise<Marks>;
}

export interface Switching {
  decide(situation: Situation): Switch | Promise<Switch>;
}

export interface Verification {
  observation: VisualObservation;
  subgoal: Subgoal;
  marks?: Marks;
}

/** Serves the switching rules that look at the scene. */
export interface Verifier {
  /** It judges one step of the plan, not every object that fits the words, so its count is 0 or 1. */
  perStep?: boolean;
  /** How many objects are as the subgoal asks, so that identical ones can be told. Undefined if it cannot say. */
  count(verification: Verification): Promise<number | undefined>;
}

export interface Policy {
  actionSpace: ActionSpace;
  /** One or more actions. They run in turn, until they are used up or the directive changes. */
  act(observation: PolicyObservation): Action[] | Promise<Action[]>;
  /** Called once when the episode is over, however it ended. */
  close?(): void;
}

export const PART_NAMES = ["planner", "grounding", "switching", "policy"] as const;
export type PartName = (typeof PART_NAMES)[number];
/** What can read true state. */
export type OraclePart = PartName | "look-ahead";
