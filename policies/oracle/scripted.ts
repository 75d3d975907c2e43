import { graspedBody } from "../../scenes/places.ts";
import { handledBody } from "../../scenes/scene.ts";
import { scale } from "../../sim/pose.ts";
import type { Action } from "../../sim/robot/action-spaces.ts";
import type { Directive, Policy, PolicyObservation } from "../parts.ts";
import type { OracleContext } from "./context.ts";
import { type ResolvedDirective, resolveDirective } from "./directive.ts";
import { Fetcher } from "./fetcher.ts";
import { HandController, type Move } from "./hand-controller.ts";
import { ImportedSkills } from "./libero/skills.ts";
import { skillOf } from "./skills/index.ts";
import type { Controller } from "./skills/skill.ts";

/** The control rate that the steering's gains are tuned for. At higher rates its steps shrink, so that speeds stay the same. */
const TUNED_HZ = 20;

/** Carries out the subgoal that it is handed, from true state. It has no code for any particular task. */
export class ScriptedPolicy implements Policy {
  readonly actionSpace = "ee_delta";
  readonly #context: OracleContext;
  readonly #hand: HandController;
  readonly #fetcher: Fetcher;
  readonly #imported: ImportedSkills | undefined;
  #directive: Directive | undefined;
  #resolved: ResolvedDirective | undefined;
  /** It lasts for one subgoal's `deliver` phase, or all of one that makes its own approach, so new marks do not interrupt it. */
  #controller: Controller | undefined;

  constructor(context: OracleContext) {
    this.#context = context;
    this.#hand = new HandController(context.simulation, context.view);
    this.#fetcher = new Fetcher({ simulation: context.simulation, hand: this.#hand });
    this.#imported = context.simulation.scene.world.imported && new ImportedSkills(context);
  }

  act({ directive }: PolicyObservation): Action[] {
    const { shift, turn, gripper } = this.move(directive);
    const { controlHz } = this.#context.simulation.world;
    const pace = this.#controller?.setsOwnPace ? 1 : Math.min(1, TUNED_HZ / controlHz);
    return [[...scale(shift, pace), ...scale(turn, pace), gripper]];
  }

  move(directive: Directive | undefined): Move {
    if (this.#imported) return this.#imported.move(directive);
    const [{ simulation, intents }, hand] = [this.#context, this.#hand];
    if (directive !== this.#directive)
      this.#resolved = directive && resolveDirective(this.#context, directive);
    const isOwnApproach = directive && skillOf(directive.subgoal).makesOwnApproach;
    if (!(isOwnApproach || directive?.phase === "deliver") || directive?.subgoal !== this.#directive?.subgoal)
      this.#controller = undefined;
    this.#directive = directive;
    const resolved = this.#resolved;
    if (!directive || !resolved) return hand.withdraw();
    const fetching = this.#fetcher.move(resolved.object.body);
    if (fetching) return fetching;
    const { phase, subgoal } = directive;
    if (!isOwnApproach && phase === "reach") return hand.reach(resolved.object, resolved.to?.target);
    if (!isOwnApproach && graspedBody(simulation.world) !== handledBody(resolved.object))
      return hand.withdraw();
    this.#controller ??= skillOf(subgoal).control({ simulation, hand, intent: () => intents.of(subgoal) });
    return this.#controller.move(resolved);
  }
}
