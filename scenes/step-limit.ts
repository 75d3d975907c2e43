// How long an episode may take, unless the user says otherwise.

import { UP } from "../sim/pose.ts";
import { extent } from "../sim/shapes.ts";
import { verbOf } from "./goals/verbs/index.ts";
import { isArticulated, type Scene } from "./scene.ts";

/** The most that a user may ask for. */
export const MAX_STEPS = 50_000;

const RAISED = 0.003;
const SPARE_SECONDS = 5;
const SECONDS_PER_SUBGOAL = 10;

/** Work that no goal names: what is shut or stacked at the start may have to be opened or set aside, and a disturbance made good. */
function inTheWay({ objects, world, perturbation }: Scene): number {
  const raised = objects.filter(
    ({ body, kind }) =>
      kind !== "bean" && extent(world.bodies[body].solids, world.bodies[body].pose, UP)[0] > RAISED,
  );
  const shut = objects.filter((object) => isArticulated(object) && object.inside);
  return raised.length + shut.length + Number(perturbation.undoneGoal !== undefined);
}

const workOf = ({ goals }: Scene): number => goals.reduce((sum, goal) => sum + verbOf(goal).work(goal), 0);

export const defaultStepLimit = (scene: Scene, controlHz: number): number =>
  scene.stepLimit ??
  Math.round((SPARE_SECONDS + SECONDS_PER_SUBGOAL * (workOf(scene) + inTheWay(scene))) * controlHz);
