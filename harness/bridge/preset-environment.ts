// An `Environment` whose observations and actions are those of a policy server with a given preset.

import { withDirective } from "../../policies/agent.ts";
import { PlainArm } from "../../policies/agents/plain-arm.ts";
import { answerCall, type RemoteAnswer, type RemoteCall } from "../../policies/agents/remote-calls.ts";
import { createOracles } from "../../policies/oracle/index.ts";
import { Orchestrator } from "../../policies/orchestrator.ts";
import type { Directive } from "../../policies/parts.ts";
import { toActions } from "../../policies/remote/actions.ts";
import { Tensor } from "../../policies/remote/msgpack.ts";
import { DEFAULT_PRESET, type Preset, readPreset, showsMarks } from "../../policies/remote/preset.ts";
import { actionWidth, presetIn } from "../../policies/remote/preset-schema.ts";
import { asMessage } from "../../policies/remote/protocols.ts";
import { episodeOf, toRequest } from "../../policies/remote/request.ts";
import { linkTo } from "../../policies/rollout.ts";
import { digestOf } from "../../results/record.ts";
import { storedSteps } from "../../results/store/format/record.ts";
import {
  Environment,
  type EnvironmentOptions,
  type ResetOptions,
  type StepResult,
} from "../../scenes/environment.ts";
import { selectTasks } from "../../scenes/task/library.ts";
import { loadRobots } from "../../scenes/task/robot.ts";
import { InputError } from "../../sim/errors.ts";
import type { RobotSpec } from "../../sim/robot/spec.ts";
import { checkPresetCameras } from "../run/setup/cameras.ts";
import { checkPresetRobots } from "../run/setup/robots.ts";
import { presetFor } from "./layout.ts";

const RENDERED_SIDE = 448;

export interface Settings {
  options: Omit<EnvironmentOptions, "actionSpace">;
  layout: { preset?: string };
  /** The folder in which the files that these name are found. */
  cwd: string;
}

/** What Gymnasium's `step` returns, but for the reward. */
export interface Transition {
  observation: object;
  terminated: boolean;
  truncated: boolean;
  info: object;
}

export class PresetEnvironment {
  readonly preset: Preset;
  readonly #environment: Environment<Directive>;
  /** The oracles plan, mark and switch for a preset that takes marks, as they do in a run. */
  #oracles: Orchestrator | undefined;
  #directive: Directive | undefined;
  #arm: PlainArm | undefined;

  private constructor(environment: Environment<Directive>, preset: Preset) {
    this.#environment = environment;
    this.preset = preset;
  }

  static async open({ options, layout, cwd }: Settings): Promise<PresetEnvironment> {
    process.chdir(cwd);
    if (options.setup !== undefined && typeof options.setup !== "string")
      throw new InputError("setup: expected the path of a YAML file");
    const tasks = selectTasks(undefined, [String(options.task)], options.setup).filter(
      ({ id }) => id === (options.taskId ?? id),
    );
    const typed = presetFor(layout, tasks) ?? DEFAULT_PRESET;
    const preset = readPreset(typed, "openpi");
    await loadRobots(tasks);
    checkPresetRobots({ server: { preset } }, tasks);
    checkPresetCameras({ server: { preset } }, tasks, typed);
    const environment = await Environment.open<Directive>({
      controlHz: preset.rate,
      ...options,
      actionSpace: preset.action.space,
    });
    // LeRobot takes the instruction from the environment's `task_description`, and wants only arrays in an observation.
    return new PresetEnvironment(environment, layout.preset ? preset : { ...preset, text: null });
  }

  get robot(): RobotSpec {
    return this.#environment.episode.simulation.scene.world.robot;
  }

  get controlHz(): number {
    return this.#environment.episode.simulation.world.controlHz;
  }

  get episode(): { task: string; instruction: string; mostSteps: number } {
    const { simulation, mostSteps } = this.#environment.episode;
    return { task: simulation.scene.task, instruction: simulation.scene.instruction, mostSteps };
  }

  /** Gymnasium's callers count seeds from 1000, so an imported task's wrap around its start states. */
  reset(options: ResetOptions): Promise<Transition> {
    const { starts } = this.#environment;
    const wraps = starts !== undefined && Number.isInteger(options.seed) && options.seed >= starts;
    const result = this.#environment.reset(wraps ? { ...options, seed: options.seed % starts } : options);
    const { simulation } = this.#environment.episode;
    this.#arm = undefined;
    this.#oracles = showsMarks(this.preset) ? new Orchestrator(createOracles(simulation)) : undefined;
    return this.#transition(result);
  }

  step(row: readonly number[]): Promise<Transition> {
    const { hand } = this.#environment.episode.observe().robot;
    const width = actionWidth(this.preset.action, this.robot);
    if (row.length !== width)
      throw new InputError(`an action has ${width} numbers here, but this one has ${row.length}`);
    const { world } = this.#environment.episode.simulation.scene;
    const [action] = toActions([row], presetIn(this.preset, world), hand.orientation);
    return this.#transition(this.#environment.step(action, this.#directive));
  }

  async render(): Promise<Tensor> {
    const { data } = await this.#environment.episode.observe().image("main", RENDERED_SIDE);
    return new Tensor(data, [RENDERED_SIDE, RENDERED_SIDE, 3]);
  }

  record(): object {
    const recording = this.#environment.record();
    const steps = storedSteps.parse(recording.steps);
    const stored = { ...recording, steps, digest: digestOf(this.#environment.episode.recording(), steps) };
    return JSON.parse(JSON.stringify(stored));
  }

  /** Leaves it as it was before the first `reset`. */
  close(): void {
    this.#environment.close();
  }

  callArm(call: RemoteCall): Promise<RemoteAnswer> {
    const { episode } = this.#environment;
    this.#arm ??= new PlainArm(linkTo(episode));
    return answerCall(this.#arm, call);
  }

  info({ success, strictSuccess, subgoals }: StepResult = this.#environment.result()): object {
    const { scene } = this.#environment.episode.simulation;
    return {
      is_success: success,
      ...(strictSuccess !== undefined && { is_strict_success: strictSuccess }),
      seed: scene.seed,
      instruction: scene.instruction,
      subgoals,
      oracle_parts: this.#oracles ? ["planner", "grounding", "switching"] : [],
    };
  }

  async #transition(result: StepResult): Promise<Transition> {
    const { observation, done, truncated } = result;
    if (!done) this.#directive = await this.#oracles?.direct(observation);
    const { scene } = this.#environment.episode.simulation;
    const request = await toRequest(withDirective(observation, this.#directive), this.preset, {
      ...episodeOf(scene),
      first: observation.step === 0,
    });
    return {
      observation: asMessage(request),
      terminated: done && !truncated,
      truncated,
      info: this.info(result),
    };
  }
}
