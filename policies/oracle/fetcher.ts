// Brings an object that starts past the robot's reach within it, before any skill takes the object up.
import { type Fetch, metresBeyondReach, planFetch } from "../../scenes/contact/fetching.ts";
import { CLOSE, OPEN } from "../../sim/robot/action-spaces.ts";
import type { Move } from "./hand-controller.ts";
import { crossTo, goTo, type MoveContext, type Moves, rise, stay } from "./skills/moves.ts";

/** The fingers take this long to close on an object, and to get clear of it. */
const CLOSING_SECONDS = 0.45;
const OPENING_SECONDS = 0.3;
/** Metres and radians from a pose that the hand only passes. */
const PASSING = { position: 0.006, angle: 0.05 };

function* fetch(context: MoveContext, { out, back }: Fetch): Moves {
  const { world } = context.simulation;
  yield* crossTo(context, out[0], OPEN);
  for (const pose of out) yield* goTo(world, pose, OPEN, { tolerance: PASSING });
  yield* stay(world, out[out.length - 1], CLOSE, CLOSING_SECONDS);
  for (const pose of back) yield* goTo(world, pose, CLOSE, { tolerance: PASSING });
  yield* stay(world, back[back.length - 1], OPEN, OPENING_SECONDS);
  yield* rise(context, OPEN);
}

export class Fetcher {
  readonly #context: MoveContext;
  #moves: Moves | undefined;

  constructor(context: MoveContext) {
    this.#context = context;
  }

  /** Nothing, once the body needs no fetching. A fetch that has begun is finished, whatever the body. */
  move(body: number): Move | undefined {
    const next = this.#moves?.next().value;
    if (next) return next;
    const { world, scene } = this.#context.simulation;
    const isGoals = scene.goals.some(({ objects }) => objects.some((i) => scene.objects[i].body === body));
    const startsBeyond = isGoals && metresBeyondReach(world, scene.world.bodies[body].pose) > 0;
    const plan = startsBeyond && planFetch(world, body);
    this.#moves = plan ? fetch(this.#context, plan) : undefined;
    return this.#moves?.next().value ?? undefined;
  }
}
