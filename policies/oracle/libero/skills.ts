import { isArticulated } from "../../../scenes/scene.ts";
import { OPEN } from "../../../sim/robot/action-spaces.ts";
import type { Directive } from "../../parts.ts";
import type { OracleContext } from "../context.ts";
import type { Move } from "../hand-controller.ts";
import { Carry } from "./carry.ts";
import { lettingGo } from "./fingers.ts";
import { type Reading, readDirective } from "./marks.ts";
import { withdraw } from "./travel.ts";

/** What the scripted policy does in an imported scene: it hands each directive to the skill for its verb. */
export class ImportedSkills {
  readonly #context: OracleContext;
  #directive: Directive | undefined;
  #reading: Reading | undefined;
  /** It keeps its plan from the reach into the delivery. */
  #skill: Carry | undefined;

  constructor(context: OracleContext) {
    this.#context = context;
  }

  move(directive: Directive | undefined): Move {
    const { world } = this.#context.simulation;
    if (directive !== this.#directive) {
      const reading = directive && readDirective(this.#context, directive);
      const isSame =
        directive?.subgoal === this.#directive?.subgoal && reading?.object === this.#reading?.object;
      if (!isSame || directive?.phase === "reach") this.#skill = undefined;
      [this.#directive, this.#reading] = [directive, reading];
    }
    const reading = this.#reading;
    if (!directive || !reading || isArticulated(reading.object))
      return lettingGo(world) ?? withdraw(world, OPEN);
    this.#skill ??= new Carry(world, reading.object.body);
    return this.#skill.move(reading.site?.(), directive.phase === "deliver");
  }
}
