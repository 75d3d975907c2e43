// Runs a draft's trials in forks of one world.
import { attempt, type PlanStep, wait } from "../../../policies/oracle/attempt.ts";
import { handledBody, isPlacement, type Scene } from "../../../scenes/scene.ts";
import { Simulation } from "../../../scenes/simulation.ts";
import { at, type Pose, toLocal, toWorld, UP, type Vec3 } from "../../../sim/pose.ts";
import { extent } from "../../../sim/shapes.ts";
import { FLOOR_Z } from "../../../sim/spec.ts";
import { type Draft, isInPlace, type ObjectPoint, quoted, type Trial } from "./draft.ts";

const WORKS = "works";
const SETTLING_SECONDS = 0.5;
/** Where an object goes that is not to be there: on the floor, far from the table. */
const AWAY = 5;

/** A world after some steps, and why the last of them failed, if it did. */
interface Reached {
  simulation: Simulation;
  failure?: string;
}

export function pointOf(
  { objects }: Scene,
  bodies: readonly Pose[],
  { object, point, moving }: ObjectPoint,
): Vec3 {
  return toWorld(bodies[moving ? handledBody(objects[object]) : objects[object].body], point);
}

/** Trials that start with the same steps share the simulation of those. Call `free` when done. */
export class Prover {
  readonly start: Simulation;
  readonly #reached = new Map<string, Reached>();

  constructor(scene: Scene) {
    this.start = Simulation.start(scene);
    wait(this.start, SETTLING_SECONDS);
  }

  #begin({ steps: [first], without, hold }: Omit<Trial, "works">): Simulation {
    const { scene, world } = this.start;
    const { bodies } = world.state;
    let { objects } = scene;
    if (hold) {
      const object = objects[first.objects[0]];
      const [part, ...others] = object.movingParts;
      const handle = toLocal(bodies[part.body], pointOf(scene, bodies, hold));
      objects = objects.with(first.objects[0], { ...object, movingParts: [{ ...part, handle }, ...others] });
    }
    const fork = this.start.fork({ ...scene, objects });
    if (without !== undefined) {
      const { body } = objects[without];
      const { orientation } = bodies[body];
      const [bottom] = extent(world.spec.bodies[body].solids, at([0, 0, 0], orientation), UP);
      fork.world.relocate(body, at([AWAY, AWAY, FLOOR_Z - bottom], orientation));
      wait(fork, SETTLING_SECONDS);
    }
    return fork;
  }

  async #step(before: Simulation, steps: readonly PlanStep[], index: number): Promise<Reached> {
    const [simulation, step] = [before.fork(), steps[index]];
    // What is to follow may differ between trials, so each step leaves room for one more like it.
    const { done, shifted } = await attempt(simulation, [step, step], 0);
    // A stack gets time to topple.
    if (done && isPlacement(step)) wait(simulation, SETTLING_SECONDS);
    const [other] = shifted;
    if (other !== undefined)
      return { simulation, failure: `${quoted(step)} moves the ${simulation.scene.objects[other].label}` };
    const stays = done && (!isPlacement(step) || isInPlace(simulation, step));
    return { simulation, failure: stays ? undefined : `${quoted(step)} is not achieved` };
  }

  /** Runs the steps up to the first that fails. */
  async reach(trial: Omit<Trial, "works">): Promise<Reached> {
    const { steps, without, hold } = trial;
    let key = JSON.stringify([without, hold]);
    let reached = this.#reached.get(key) ?? { simulation: this.#begin(trial) };
    this.#reached.set(key, reached);
    for (const [index, { sentence }] of steps.entries()) {
      if (reached.failure) break;
      key += `\n${sentence}`;
      reached = this.#reached.get(key) ?? (await this.#step(reached.simulation, steps, index));
      this.#reached.set(key, reached);
    }
    return reached;
  }

  /** `WORKS`, or what went wrong. */
  async outcome(trial: Trial): Promise<string> {
    const { simulation, failure } = await this.reach(trial);
    return (
      failure ?? (trial.after?.holds(simulation) === false ? `it is not so that ${trial.after.words}` : WORKS)
    );
  }

  /** The outcome of each trial that was needed, if the premises hold and the first option alone is right. */
  async prove({ premises = [], options }: Draft): Promise<Map<Trial, string> | undefined> {
    const outcomes = new Map<Trial, string>();
    const holds = async (trials: readonly Trial[]): Promise<boolean> => {
      for (const trial of trials) {
        outcomes.set(trial, await this.outcome(trial));
        if ((outcomes.get(trial) === WORKS) !== trial.works) return false;
      }
      return true;
    };
    if (!(await holds(premises))) return undefined;
    for (const [i, { trials }] of options.entries())
      if ((await holds(trials)) !== (i === 0)) return undefined;
    return outcomes;
  }

  free(): void {
    this.start.free();
    for (const { simulation } of this.#reached.values()) simulation.free();
  }
}
