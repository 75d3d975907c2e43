// Gives a physics tick more substeps and iterations when the usual settings would let one body pass into another, and
// fewer when nothing can touch.
import { length } from "../pose.ts";
import type { BodySpec } from "../spec.ts";
import type { Hand } from "./hand.ts";
import { type Rapier, tuple } from "./rapier.ts";
import { FREE_FLIGHT, HEAVY_MASS, LIGHT_BODY_SOLVERS, LIGHT_MASS, PHYSICS_HZ, SOLVER } from "./settings.ts";

/** Metres a second. Anything faster can land inside another body before Rapier has found the contact. */
const SAFE_SPEED = SOLVER.normalizedPredictionDistance * SOLVER.lengthUnit * PHYSICS_HZ;
/** The hand presses when its servo pulls with this share of its limit. Ordinary moves through air take less. */
const PRESSING_EFFORT = 0.2;
/** Metres a second from which a tick is split. At 1, a body can land 2 mm deep, a third of the thinnest wall. */
const SPLIT_SPEED = 1;
/** The same while the hand touches a light body, which cannot push it back out. */
const LIGHT_SPLIT_SPEED = 0.3;

type Solver = typeof LIGHT_BODY_SOLVERS.pressed;

/** Its choices follow from Rapier's state alone, so a restored snapshot makes the same ones. */
export class AdaptiveSolver {
  readonly #physics: Rapier.World;
  readonly #hand: Hand;
  readonly #loose: Rapier.RigidBody[];
  readonly #light: Set<Rapier.RigidBody>;
  readonly #heavy: Rapier.RigidBody[];

  constructor(physics: Rapier.World, hand: Hand, bodies: Rapier.RigidBody[], specs: readonly BodySpec[]) {
    this.#physics = physics;
    this.#hand = hand;
    this.#loose = bodies.filter((_, i) => specs[i].mass !== null);
    this.#light = new Set(bodies.filter((_, i) => (specs[i].mass ?? Infinity) < LIGHT_MASS));
    this.#heavy = bodies.filter((_, i) => (specs[i].mass ?? 0) >= HEAVY_MASS);
  }

  /**
   * Sets Rapier up for the next tick, and returns how many of its steps make up that tick. Each step looks for
   * contacts anew. The steps share the tick's solver iterations, which Rapier runs as substeps of equal length.
   * `atLinks` are the loose bodies that the arm's links may touch. A hand that is clear of everything strikes nothing.
   */
  adjust(atLinks: Rapier.RigidBody[], isHandClear: boolean): number {
    const handSpeed = isHandClear ? 0 : this.#hand.speed;
    const fastest = this.#loose.reduce(
      (most, body) => (body.isSleeping() ? most : Math.max(most, length(tuple(body.linvel())))),
      handSpeed,
    );
    const solver = this.#chooseSolver(handSpeed, atLinks);
    const excess = fastest / (solver === SOLVER ? SPLIT_SPEED : LIGHT_SPLIT_SPEED);
    const steps = excess > 2 ? 4 : excess > 1 ? 2 : 1;
    this.#use(solver, 1 / steps);
    return steps;
  }

  get allAsleep(): boolean {
    return this.#loose.every((body) => body.isSleeping());
  }

  /** Sets Rapier up for one step that spans these ticks, while the hand is clear of everything and every body sleeps. */
  fly(ticks: number): void {
    this.#use(FREE_FLIGHT.solver, ticks);
  }

  #use(solver: Solver, ticksInStep: number): void {
    const parameters = this.#physics.integrationParameters;
    parameters.dt = ticksInStep / PHYSICS_HZ;
    parameters.numSolverIterations = solver.numSolverIterations * ticksInStep;
    parameters.numInternalPgsIterations = solver.numInternalPgsIterations;
    parameters.contact_natural_frequency = solver.contact_natural_frequency;
  }

  #chooseSolver(handSpeed: number, atLinks: Rapier.RigidBody[]): Solver {
    if (this.#light.size === 0) return SOLVER;
    const { touched, pressed } = LIGHT_BODY_SOLVERS;
    if (this.#canPushLight(this.#heavy.filter((body) => !body.isSleeping()))) return pressed;
    if (this.#canPushLight(atLinks)) return pressed;
    const fast = handSpeed > SAFE_SPEED;
    if (this.#canPushLight([this.#hand.palm, ...this.#hand.fingers]))
      return fast || this.#hand.effort > PRESSING_EFFORT ? pressed : touched;
    // A fast hand can strike a light body in the very tick in which Rapier first pairs the two.
    return fast ? touched : SOLVER;
  }

  /** Whether one of `pushers` touches a light body, or a chain of loose bodies that leads to one. */
  #canPushLight(pushers: Rapier.RigidBody[]): boolean {
    const reached = new Set(pushers);
    for (const body of reached) {
      if (this.#light.has(body)) return true;
      for (let i = 0; i < body.numColliders(); i++) {
        this.#physics.contactPairsWith(body.collider(i), (collider) => {
          // Until its next step, Rapier still lists the pairs of a link's collider that has been removed.
          const other = collider?.parent();
          if (other?.isDynamic()) reached.add(other);
        });
      }
    }
    return false;
  }
}
