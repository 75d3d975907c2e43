import type { Observation } from "../scenes/observation.ts";
import { AgentFault } from "../sim/errors.ts";
import { CLOSE } from "../sim/robot/action-spaces.ts";
import type { DirectiveSource } from "./agent.ts";
import type { Directive, Grounding, Phase, Planner, Situation, Subgoal, Switch, Switching } from "./parts.ts";

export interface OrchestratorParts {
  planner: Planner;
  /** Without it the prompt is blank. */
  grounding?: Grounding;
  /** Without it the policy gets the whole instruction, and the first subgoal's marks. */
  switching?: Switching;
}

/** Gets a plan, lets the switching rule choose the subgoal, and grounds it again when the subgoal or the phase changes. */
export class Orchestrator implements DirectiveSource {
  readonly #parts: OrchestratorParts;
  #plan: Subgoal[] | undefined;
  #index = 0;
  #finished = false;
  #drawnAt = 0;
  #directive: Directive | undefined;

  constructor(parts: OrchestratorParts) {
    this.#parts = parts;
  }

  /** A finished plan stays on its last subgoal, until the rule reopens one or the planner adds one. */
  async #choose(situation: Situation, plan: Subgoal[]): Promise<Switch> {
    const { planner, switching } = this.#parts;
    const { index, redraw } = (await switching?.decide(situation)) ?? { index: 0 };
    const end = plan.length;
    if (index < 0 || index > end)
      throw new AgentFault(`the switching rule chose subgoal ${index} of a plan with ${end}`);
    this.#finished = index === end || (this.#finished && index === this.#index && !redraw);
    if (!this.#finished) return { index, redraw };
    plan.push(...((await planner.extend?.(situation)) ?? []));
    this.#finished = plan.length === end;
    return { index: this.#finished ? this.#index : end };
  }

  async direct(observation: Observation): Promise<Directive> {
    const { planner, grounding, switching } = this.#parts;
    this.#plan ??= [...(await planner.plan(observation))];
    const plan = this.#plan;
    const shown = this.#directive?.phase ?? "reach";
    const situation = {
      observation,
      plan,
      index: this.#index,
      phase: shown,
      marks: this.#directive?.marks,
      age: observation.step - this.#drawnAt,
    };
    const { index, redraw } = await this.#choose(situation, plan);

    const isNew = redraw || index !== this.#index;
    const { grasping, gripper } = observation.robot;
    // The box stays after a release, or the policy would pick up what it has just put down. A drop brings the crosshair back.
    const released = shown === "deliver" && gripper !== CLOSE && !isNew;
    const phase: Phase = grasping || released ? "deliver" : plan[index].verb === "push" ? "push" : "reach";
    if (!this.#directive || isNew || phase !== shown) {
      const earlier = index === this.#index ? situation.marks : undefined;
      this.#index = index;
      this.#drawnAt = observation.step;
      const marks = await grounding?.ground({ ...situation, index, phase, marks: earlier, age: 0 });
      const subgoal = switching ? plan[index] : { ...plan[index], sentence: observation.instruction };
      this.#directive = { subgoal, phase, marks };
    }
    return this.#directive;
  }
}
