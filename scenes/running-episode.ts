// One episode, a step at a time: what the agent sees, what its action does, when it ends, and what is recorded.
// Whatever acts in the simulator does so through this, so no two callers can disagree on any of those.

import { rasteriserFor } from "../sim/render/rasteriser-for.ts";
import type { Renderer } from "../sim/render/renderer.ts";
import type { Action, ActionSpace, PoseCommand } from "../sim/robot/action-spaces.ts";
import { shouldContinue } from "./goals/ending.ts";
import { LONGEST_RUN_ON_SECONDS, stepsIn } from "./goals/timing.ts";
import { holdsAfterRelease } from "./libero/goals.ts";
import { type Observation, observe } from "./observation.ts";
import { standStill } from "./perturbations/delay.ts";
import { withNoise } from "./perturbations/noise.ts";
import type { Simulation, TrueState } from "./simulation.ts";
import { defaultStepLimit } from "./step-limit.ts";

export interface EpisodeSettings {
  actionSpace: ActionSpace;
  maxSteps?: number;
  /** The default is the rasteriser, which is set up only if a picture is read. */
  renderer?: Renderer;
  /** Leaves out the scene's noise and delay: for an oracle, and for recorded actions, which are those that took effect. */
  exact?: boolean;
}

/** A state, and what the agent did in it. The last step of an episode has no action. */
export type RecordedStep<Directive> = TrueState & { action?: Action; directive?: Directive };

export interface Recording<Directive> {
  actionSpace: ActionSpace;
  steps: RecordedStep<Directive>[];
  success: boolean;
  orderBroken: boolean;
  /** Only for an imported scene: it succeeded, and its goals still held, at rest, once the hand had let go. */
  strictSuccess?: boolean;
  /** Why the agent could not go on, if it could not. */
  fault?: string;
}

/** It goes on from the simulation's present state, and leaves freeing that to the caller. */
export class RunningEpisode<Directive = never> {
  readonly simulation: Simulation;
  readonly #settings: EpisodeSettings;
  readonly #steps: RecordedStep<Directive>[] = [];
  /** Actions that were chosen, and are yet to take effect. */
  readonly #delayed: (Action | PoseCommand)[];
  readonly #maxSteps: number;
  #renderer: Renderer | undefined;
  #stepsSinceAchieved = 0;
  /** The strict rule's verdict on the present state, once asked for. It takes a second of simulation. */
  #holdsAfterRelease: boolean | undefined;

  constructor(simulation: Simulation, settings: EpisodeSettings) {
    const { scene, world, trueState } = simulation;
    this.simulation = simulation;
    this.#settings = settings;
    this.#renderer = settings.renderer;
    this.#maxSteps = settings.maxSteps ?? defaultStepLimit(scene, world.controlHz);
    const delay = settings.exact ? 0 : (scene.perturbation.delay ?? 0);
    this.#delayed = Array(delay).fill(standStill(settings.actionSpace, trueState.robot));
  }

  get actionSpace(): ActionSpace {
    return this.#settings.actionSpace;
  }

  /** A last goal that comes just in time still gets its run-on, past the step limit. An imported scene has no run-on. */
  get hasEnded(): boolean {
    const steps = this.#steps.length;
    if (this.simulation.scene.world.imported)
      return steps >= (this.simulation.allAchieved ? 1 : this.#maxSteps);
    return this.simulation.allAchieved
      ? !shouldContinue(this.simulation, this.#steps, this.#stepsSinceAchieved)
      : steps >= this.#maxSteps;
  }

  /** No episode has more steps: the step limit, and the longest run-on after a goal that comes at its last step. */
  get mostSteps(): number {
    const { spec, controlHz } = this.simulation.world;
    return this.#maxSteps + (spec.imported ? 0 : stepsIn(LONGEST_RUN_ON_SECONDS, controlHz));
  }

  observe(): Observation {
    const { scene, trueState } = this.simulation;
    const observation = observe(scene, this.#steps.length, trueState, {
      render: (state, camera) => {
        this.#renderer ??= rasteriserFor(scene.world);
        return this.#renderer.render(state, camera);
      },
    });
    const { noise } = scene.perturbation;
    return noise && !this.#settings.exact ? withNoise(observation, scene, noise) : observation;
  }

  /** The `directive` is only recorded. The action must be valid in the episode's action space. A pose is recorded as the action that it becomes. */
  step(chosen: Action | PoseCommand, directive?: Directive): void {
    const { simulation } = this;
    this.#delayed.push(chosen);
    const [due] = this.#delayed.splice(0, 1);
    const action = "hand" in due ? simulation.world.actionFor(this.#settings.actionSpace, due) : due;
    this.#steps.push({ ...simulation.trueState, action, directive });
    simulation.step(this.#settings.actionSpace, action);
    this.#holdsAfterRelease = undefined;
    this.#stepsSinceAchieved = simulation.allAchieved ? this.#stepsSinceAchieved + 1 : 0;
  }

  /** All steps so far. With a `fault` of the agent's, the episode is a failure. */
  recording(fault?: string): Recording<Directive> {
    const { scene, world, trueState, succeeded, orderBroken } = this.simulation;
    const success = succeeded && fault === undefined;
    if (scene.world.imported && success) this.#holdsAfterRelease ??= holdsAfterRelease(scene, world);
    return {
      actionSpace: this.#settings.actionSpace,
      steps: [...this.#steps, trueState],
      success,
      orderBroken,
      ...(scene.world.imported && { strictSuccess: success && this.#holdsAfterRelease }),
      fault,
    };
  }
}
