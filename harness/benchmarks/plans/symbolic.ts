// Follows a plan with no physics: what is in or on what, and what is open. The simulator's own tracker credits the goals.
import type { Check, Checker, JointEnd } from "../../../scenes/goals/clauses.ts";
import { OPEN_SHARE } from "../../../scenes/goals/clauses.ts";
import { type GoalState, GoalTracker, isSuccess } from "../../../scenes/goals/tracker.ts";
import { isSmall, type Place, placeOf } from "../../../scenes/places.ts";
import {
  type Destination,
  handledBody,
  isArticulated,
  isInOrOn,
  ON_TABLE,
  type Scene,
  sameTarget,
  type Target,
} from "../../../scenes/scene.ts";
import { jointShare } from "../../../sim/joints.ts";
import { ORIGIN, type Pose, type Vec3 } from "../../../sim/pose.ts";
import { relativePosition } from "../datasets/relative-position.ts";
import { type Move, type Site, startOf, targetsUnder } from "./moves.ts";

export function openShareOf({ objects, world }: Scene, bodies: readonly Pose[], object: number): number {
  const body = handledBody(objects[object]);
  const { joint } = world.bodies[body];
  return joint ? jointShare(joint, bodies[joint.parent], bodies[body]) : 1;
}

/** A lift and a set-down each count as one step of one second, which is long enough for a change to count. */
const STEPS_PER_SECOND = 1;
/** Where the object in the hand is taken to be: far from any place. */
const IN_HAND: Vec3 = [0, 0, 10];

const checkOf = (holds: boolean, otherwise: Check["reason"]): Check => ({
  reason: holds ? "ok" : otherwise,
  margin: 0,
  present: holds,
});

class SymbolicScene implements Checker {
  readonly #scene: Scene;
  /** Missing for the object in the hand. */
  readonly #sites: (Site | undefined)[];
  readonly #starts: readonly (Site | undefined)[];
  readonly #open: boolean[];
  /** Updated only for objects on the table, since only "left of" and the like need poses. */
  readonly #poses: Pose[];

  constructor(scene: Scene) {
    this.#scene = scene;
    this.#poses = startOf(scene);
    this.#sites = scene.objects.map((_, object) => targetsUnder(scene, this.#poses, object)[0] ?? ON_TABLE);
    this.#starts = [...this.#sites];
    this.#open = scene.objects.map((_, object) => openShareOf(scene, this.#poses, object) >= OPEN_SHARE);
  }

  #place(target: Target): Place {
    return placeOf(this.#scene.objects, this.#scene.world, this.#poses, target);
  }

  /** A site, and those of the objects under it. */
  #chain(site: Site | undefined): (Target & { destination: number })[] {
    const chain: (Target & { destination: number })[] = [];
    for (
      let at = site;
      at && at.destination !== "table" && chain.length < this.#sites.length;
      at = this.#sites[at.destination]
    )
      chain.push({ ...at, destination: at.destination });
    return chain;
  }

  #isShutAway(site: Site | undefined): boolean {
    return this.#chain(site).some(
      ({ relation, destination }) => relation === "in" && !this.#open[destination],
    );
  }

  #isAt(object: number, target: Target, barred: readonly number[]): boolean {
    const site = this.#sites[object];
    if (!site) return false;
    if (!isInOrOn(target.relation))
      return (
        site.destination === "table" && relativePosition(this.#scene, this.#poses, object, target).depth >= 0
      );
    if (this.#place(target).direct) return sameTarget(site, target);
    const chain = this.#chain(site);
    const depth = chain.findIndex(
      ({ relation, destination }) => relation === target.relation && destination === target.destination,
    );
    return depth >= 0 && !chain.slice(0, depth).some(({ destination }) => barred.includes(destination));
  }

  put(objects: readonly number[], target: Target, barred: readonly number[] = []): Check[] {
    return objects.map((object) => checkOf(this.#isAt(object, target, barred), "outside"));
  }

  joint(object: number, end: JointEnd): Check {
    return checkOf(this.#open[object] === (end === 1), end === 1 ? "not-open" : "not-closed");
  }

  touchedByFinger(object: number): boolean {
    return this.#sites[object] !== this.#starts[object];
  }

  held(): number | undefined {
    const object = this.#sites.indexOf(undefined);
    return object < 0 ? undefined : object;
  }

  carries(carrier: Destination, object: number): boolean {
    return carrier === "table"
      ? this.#sites[object] !== undefined
      : this.#chain(this.#sites[object]).some(({ destination }) => destination === carrier);
  }

  position(of: Destination): Vec3 {
    if (of === "table") return ORIGIN;
    return this.#sites[of] ? this.#poses[this.#scene.objects[of].body].position : IN_HAND;
  }

  /** `lift`, `setDown` and `turn` return whether the move was possible. */
  lift(object: number): boolean {
    const free =
      !isArticulated(this.#scene.objects[object]) &&
      !this.#isShutAway(this.#sites[object]) &&
      !this.#sites.some((site) => site?.destination === object);
    if (free) this.#sites[object] = undefined;
    return free;
  }

  setDown(object: number, site: Site): boolean {
    const taken = isSmall(this.#place(site)) && this.#sites.some((other) => other && sameTarget(other, site));
    if (taken || site.destination === object || this.#isShutAway(site)) return false;
    this.#sites[object] = site;
    const { body } = this.#scene.objects[object];
    if (site.spot) this.#poses[body] = { ...this.#poses[body], position: site.spot };
    return !site.spot || relativePosition(this.#scene, this.#poses, object, ON_TABLE).depth >= 0;
  }

  turn(object: number, verb: "open" | "close"): boolean {
    if (isArticulated(this.#scene.objects[object])) this.#open[object] = verb === "open";
    return isArticulated(this.#scene.objects[object]);
  }
}

/** How the goals stand after the moves, if each can be made in its turn. */
export function applyMoves(scene: Scene, moves: readonly Move[]): GoalState | undefined {
  const [tabletop, tracker] = [new SymbolicScene(scene), new GoalTracker(scene, STEPS_PER_SECOND)];
  let state: GoalState = tracker.update(tabletop);
  const tracked = (possible: boolean): boolean => {
    state = tracker.update(tabletop, state);
    return possible;
  };
  const possible = moves.every((move) =>
    move.verb === "put"
      ? tracked(tabletop.lift(move.object)) && tracked(tabletop.setDown(move.object, move.to))
      : tracked(tabletop.turn(move.object, move.verb)),
  );
  return possible ? state : undefined;
}

export function solves(scene: Scene, moves: readonly Move[]): boolean {
  const end = applyMoves(scene, moves);
  return end !== undefined && isSuccess(end);
}
