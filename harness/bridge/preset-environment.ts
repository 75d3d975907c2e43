// An `Environment` whose observations and actions are those of a policy server with a given preset.

import { withDirective } from "../../policies/agent.ts";
import { PlainArm } from "../../policies/agents/plain-arm.ts";
import { answerCall, type RemoteAnswer, type RemoteCall } from "../../policies/agents/remote-calls.ts";
import type { Orchestrator } from "../../policies/orchestrator.ts";
import type { Directive } from "../../policies/parts.ts";
import { toActions } from "../../policies/remote/actions.ts";
import { Tensor } from "../../policies/remote/msgpack.ts";
import { DEFAULT_PRESET, type Preset, readPreset } from "../../policies/remote/preset.ts";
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
import type { Observation } from "../../scenes/observation.ts";
import { selectTasks } from "../../scenes/task/library.ts";
import { loadRobots } from "../../scenes/task/robot.ts";
import { AgentFault, InputError } from "../../sim/errors.ts";
import type { RobotSpec } from "../../sim/robot/spec.ts";
import { checkPresetCameras } from "../run/setup/cameras.ts";
import { checkPresetRobots } from "../run/setup/robots.ts";
import { presetFor } from "./layout.ts";
import { type Marking, markingFor } from "./marking.ts";

const RENDERED_SIDE = 448;

export interface Settings {
  options: Omit<EnvironmentOptions, "actionSpace"> & { planner?: unknown };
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
  /** Only a preset that takes marks has parts that plan, mark and switch. */
  readonly #marking: Marking | undefined;
  #orchestrator: Orchestrator | undefined;
  #directive: Directive | undefined;
  #fault: string | undefined;
  #arm: PlainArm | undefined;

  private constructor(environment: Environment<Directive>, preset: Preset, marking?: Marking) {
    this.#environment = environment;
    this.#marking = marking;
    this.preset = preset;
  }

  static async open({ options: { planner, ...options }, layout, cwd }: Settings): Promise<PresetEnvironment> {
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
    const marking = await markingFor(preset, planner, tasks);
    const environment = await Environment.open<Directive>({
      controlHz: preset.rate,
      ...options,
      actionSpace: preset.action.space,
    });
    // LeRobot takes the instruction from the environment's `task_description`, and wants only arrays in an observation.
    return new PresetEnvironment(environment, layout.preset ? preset : { ...preset, text: null }, marking);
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
    this.#fault = undefined;
    this.#orchestrator = this.#marking?.start(simulation);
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
    const stored = { ...recording, steps, digest: digestOf(this.#environment.episode.recording()) };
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
      ...(this.#fault && { marks_fault: this.#fault }),
      oracle_parts: this.#marking?.oracleParts ?? [],
    };
  }

  /** A part's mistake must not end a training loop. The rest of that episode has no marks. */
  async #direct(observation: Observation): Promise<void> {
    try {
      this.#directive = await this.#orchestrator?.direct(observation);
    } catch (thrown) {
      if (!(thrown instanceof AgentFault)) throw thrown;
      [this.#orchestrator, this.#directive, this.#fault] = [undefined, undefined, thrown.message];
    }
  }

  async #transition(result: StepResult): Promise<Transition> {
    const { observation, done, truncated } = result;
    if (!done) await this.#direct(observation);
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
