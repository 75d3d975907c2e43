// A task behind `reset` and `step`, for code that brings its own loop.
import { z } from "zod";
import { InputError, suggest } from "../sim/errors.ts";
import { expectEpisodes } from "../sim/job-length.ts";
import { loadEngines } from "../sim/mujoco/mujoco.ts";
import {
  ACTION_SPACES,
  type Action,
  type ActionSpace,
  actionFault,
  MAX_CONTROL_HZ,
} from "../sim/robot/action-spaces.ts";
import type { GoalLabel } from "./goals/verdict.ts";
import { checkImportedUse } from "./libero/limits.ts";
import type { Observation } from "./observation.ts";
import { PERTURBATIONS, type PerturbationName } from "./perturbations/perturbation.ts";
import { type RecordedStep, type Recording, RunningEpisode } from "./running-episode.ts";
import type { Simulation } from "./simulation.ts";
import { MAX_STEPS } from "./step-limit.ts";
import { loadTasks } from "./task/library.ts";
import { oneOf, parseOptions, strictObject } from "./task/yaml-file.ts";

export interface EnvironmentOptions {
  /** A built-in id, or a task file. */
  task: string;
  /** Chooses one task of a file that holds several. */
  taskId?: string;
  /** A file with your own robot, table and cameras. */
  setup?: string;
  /** The default is `ee_delta`. */
  actionSpace?: ActionSpace;
  /** The default is 20. */
  controlHz?: number;
  /** The default is that of `run`. */
  maxSteps?: number;
}

export interface ResetOptions {
  seed: number;
  perturbation?: PerturbationName;
}

export interface StepResult {
  observation: Observation;
  /** The episode has ended, and the next call must be `reset`. */
  done: boolean;
  /** It has ended because it ran out of steps. */
  truncated: boolean;
  /** True only once the episode has ended as a success. */
  success: boolean;
  /** Only for an imported task: it has ended as a success, which also lasts once the hand lets go. */
  strictSuccess?: boolean;
  /** The labels, which are true state: keep them from the policy. */
  subgoals: (GoalLabel & { sentence: string })[];
}

/** Under the keys that docs/run-folders.md gives. */
type StoredStep<Annotation> = Omit<RecordedStep<Annotation>, "excludedInPlace"> & { trespassers: number[] };

const optionsSchema = strictObject({
  task: z.string().min(1),
  taskId: z.string().optional(),
  setup: z.string().min(1).optional(),
  actionSpace: oneOf("action space", ACTION_SPACES).default("ee_delta"),
  controlHz: z.int().min(1).max(MAX_CONTROL_HZ).optional(),
  maxSteps: z.int().min(1).max(MAX_STEPS).optional(),
});

const resetSchema = strictObject({
  seed: z.int().min(0),
  perturbation: oneOf("perturbation", ["none", ...PERTURBATIONS]).default("none"),
});

type Start = (seed: number, perturbation: PerturbationName) => Simulation;

/** The same task, seed and actions give the same episode as `run` does. Call `close` when done. */
export class Environment<Annotation = never> {
  /** How many start states an imported task has, and so how many seeds. Any other task takes every seed. */
  readonly starts: number | undefined;
  readonly #start: Start;
  readonly #options: z.output<typeof optionsSchema>;
  #episode: RunningEpisode<Annotation> | undefined;

  private constructor(start: Start, options: z.output<typeof optionsSchema>, starts?: number) {
    this.starts = starts;
    this.#start = start;
    this.#options = options;
  }

  static async open<Annotation = never>(options: EnvironmentOptions): Promise<Environment<Annotation>> {
    const settings = parseOptions(optionsSchema, options);
    const tasks = await loadTasks(undefined, [settings.task], settings.setup);
    const ids = tasks.map(({ id }) => id);
    if (settings.taskId === undefined && ids.length > 1)
      throw new InputError(
        `${settings.task} holds ${tasks.length} tasks, and an environment has one. Choose it with taskId, or task_id in Python`,
      );
    const { taskId = ids[0] } = settings;
    const task = tasks.find(({ id }) => id === taskId);
    if (!task) throw new InputError(`${settings.task} has no task "${taskId}". ${suggest(taskId, ids)}`);
    checkImportedUse(task, settings);
    await loadEngines([task]);
    // These load the engine. Importing the package must not, since `run` first tells the engine how long its job is.
    expectEpisodes(Infinity);
    const { placeScene } = await import("./placement/place.ts");
    const { Simulation } = await import("./simulation.ts");
    return new Environment(
      (seed, perturbation) => Simulation.start(placeScene(task, seed, perturbation), settings.controlHz),
      settings,
      task.imported?.starts,
    );
  }

  /** Starts the episode that `run` has for this seed and perturbation. */
  reset(options: ResetOptions): StepResult {
    const { seed, perturbation } = parseOptions(resetSchema, options ?? {});
    const simulation = this.#start(seed, perturbation);
    this.close();
    this.#episode = new RunningEpisode(simulation, this.#options);
    return this.result();
  }

  /** An invalid action throws `InputError`, and changes nothing. An `annotation` is only recorded, as the step's `directive`. */
  step(action: ArrayLike<number>, annotation?: Annotation): StepResult {
    const episode = this.episode;
    if (episode.hasEnded) throw new InputError("the episode has ended. Call reset to start another");
    const copy: Action = Array.from(action ?? []);
    const fault = actionFault(this.#options.actionSpace, episode.simulation.scene.world.joints.length, copy);
    if (fault) throw new InputError(fault);
    episode.step(copy, annotation);
    return this.result();
  }

  /** The episode's steps so far, as a run's record has them. */
  record(): Omit<Recording<Annotation>, "steps"> & { steps: StoredStep<Annotation>[] } {
    const episode = this.episode;
    const recording = episode.recording();
    // Steps share the poses of resting bodies. Each is copied apart, so that the caller can change one alone.
    const steps = recording.steps.map(({ excludedInPlace, ...step }) =>
      structuredClone({ ...step, trespassers: excludedInPlace }),
    );
    return { ...recording, steps, success: recording.success && episode.hasEnded };
  }

  /** Frees the simulator's memory. A later `reset` starts afresh. */
  close(): void {
    this.#episode?.simulation.free();
    this.#episode = undefined;
  }

  /** @internal The true state, for the oracles. */
  get episode(): RunningEpisode<Annotation> {
    if (!this.#episode) throw new InputError("there is no episode. Call reset first");
    return this.#episode;
  }

  /** @internal What the last `reset` or `step` returned, or would have. */
  result(): StepResult {
    const episode = this.episode;
    const { scene, trueState, succeeded, allAchieved } = episode.simulation;
    const done = episode.hasEnded;
    return {
      observation: episode.observe(),
      done,
      truncated: done && !allAchieved,
      success: done && succeeded,
      ...(scene.world.imported && { strictSuccess: done && episode.recording().strictSuccess }),
      subgoals: trueState.verdicts.map((verdict, i) => ({ sentence: scene.goals[i].sentence, ...verdict })),
    };
  }
}
