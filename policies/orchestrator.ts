import { CLOSE } from "../sim/robot/action-spaces.ts";
import type { Director } from "./agent.ts";
import {
  AgentFault,
  type Directive,
  type Grounding,
  type Observation,
  type Phase,
  type Planner,
  type Subgoal,
  type Switching,
} from "./parts.ts";

export interface OrchestratorParts {
  planner: Planner;
  /** Without it the prompt is blank. */
  grounding?: Grounding;
  switching: Switching;
}

/** Plans once, lets the switching rule choose the subgoal, and keeps its marks fresh. */
export class Orchestrator implements Director {
  readonly #parts: OrchestratorParts;
  #plan: Subgoal[] | undefined;
  #index = 0;
  #drawnAt = 0;
  #directive: Directive | undefined;

  constructor(parts: OrchestratorParts) {
    this.#parts = parts;
  }

  async direct(observation: Observation): Promise<Directive> {
    const { planner, grounding, switching } = this.#parts;
    this.#plan ??= await planner.plan(observation);
    const plan = this.#plan;
    const shown = this.#directive?.phase ?? "reach";
    const situation = {
      observation,
      plan,
      index: this.#index,
      phase: shown,
      age: observation.step - this.#drawnAt,
    };
    const { index, redraw } = await switching.decide(situation);
    if (!plan[index])
      throw new AgentFault(`the switching rule chose subgoal ${index} of a plan with ${plan.length}`);

    const afresh = redraw || index !== this.#index;
    const { grasping, gripper } = observation.robot;
    // The box stays after a release, or the policy would pick up what it has just put down. A drop brings the crosshair back.
    const released = shown === "deliver" && gripper !== CLOSE && !afresh;
    const phase: Phase = grasping || released ? "deliver" : "reach";
    if (!this.#directive || afresh || phase !== shown) {
      this.#index = index;
      this.#drawnAt = observation.step;
      const marks = await grounding?.ground({ ...situation, index, phase, age: 0 });
      this.#directive = { subgoal: plan[index], phase, marks };
    }
    return this.#directive;
  }
}
