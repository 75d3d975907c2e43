import { verbOf } from "../../../scenes/goals/verbs/index.ts";
import type { SceneObject } from "../../../scenes/scene.ts";
import { OPEN } from "../../../sim/robot/action-spaces.ts";
import type { Directive, Subgoal } from "../../parts.ts";
import type { OracleContext } from "../context.ts";
import type { Move } from "../hand-controller.ts";
import { Carry } from "./carry.ts";
import { lettingGo } from "./fingers.ts";
import { JointSkill } from "./joint.ts";
import { type Reading, readDirective } from "./marks.ts";
import { opens } from "./steps.ts";
import { withdraw } from "./travel.ts";

/** What the scripted policy does in an imported scene: it hands each directive to the skill for its verb. */
export class ImportedSkills {
  readonly #context: OracleContext;
  #directive: Directive | undefined;
  #reading: Reading | undefined;
  /** It keeps its plan from the reach into the delivery. */
  #skill: Carry | JointSkill | undefined;

  constructor(context: OracleContext) {
    this.#context = context;
  }

  move(directive: Directive | undefined): Move {
    const { world } = this.#context.simulation;
    if (directive !== this.#directive) {
      const reading = directive && readDirective(this.#context, directive);
      const isSame =
        directive?.subgoal === this.#directive?.subgoal && reading?.object === this.#reading?.object;
      // New marks for a reach say that the last try has failed. So does a drop, but fingers that push or turn squeeze on and off.
      const isRetry =
        directive?.phase !== "deliver" &&
        (this.#directive?.phase !== "deliver" || (this.#skill instanceof Carry && !this.#skill.slides));
      if (!isSame || isRetry) this.#skill = undefined;
      [this.#directive, this.#reading] = [directive, reading];
    }
    const reading = this.#reading;
    if (!directive || !reading) return lettingGo(world) ?? withdraw(world, OPEN);
    this.#skill ??= this.#skillFor(directive.subgoal, reading.object);
    return this.#skill?.move(reading.site?.(), directive.phase === "deliver") ?? withdraw(world, OPEN);
  }

  /** Nothing, if the object cannot be moved as the verb says. */
  #skillFor(subgoal: Subgoal, { body, movingParts: [part] }: SceneObject): Carry | JointSkill | undefined {
    const { simulation } = this.#context;
    const { bodies } = simulation.world.spec;
    if (verbOf(subgoal).grasps !== "handle")
      return bodies[body].mass === null ? undefined : new Carry(simulation.world, body);
    const joint = part && bodies[part.body].joint;
    return joint && new JointSkill(simulation, { ...part, joint }, opens(subgoal));
  }
}
