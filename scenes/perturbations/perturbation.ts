export const PERTURBATIONS = [
  "camera",
  "light",
  "table",
  "distractors",
  "colors",
  "objects",
  "positions",
  "physics",
  "noise",
  "delay",
  "disturbance",
  "scenery",
] as const;

export type PerturbationName = (typeof PERTURBATIONS)[number] | "none";

/** What a record needs to know of a perturbation, beyond the scene that it produced. */
export interface Perturbation {
  name: PerturbationName;
  /** Standard deviations: of each colour byte, and in metres or radians of the robot's own state. */
  noise?: { pixel: number; state: number };
  /** Control steps between an action's choice and its effect. */
  delay?: number;
  /** The goal that is undone once. Missing if the task has none that could be. */
  undoneGoal?: number;
}
