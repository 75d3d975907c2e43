// Picks an object up, and sets it down at a site.
import { isGrasped } from "../../../scenes/places.ts";
import { add, at, clamp, compose, invert, length, type Pose, subtract, UP } from "../../../sim/pose.ts";
import { CLOSE, OPEN } from "../../../sim/robot/action-spaces.ts";
import type { World } from "../../../sim/world.ts";
import type { Move } from "../hand-controller.ts";
import { type CarryPlan, planCarry } from "./carry-plan.ts";
import { lettingGo, StallWatch, takeHold } from "./fingers.ts";
import { SLIDING_HEIGHT, WAY_IN } from "./resting.ts";
import type { Site } from "./sites.ts";
import { canSlide, slide } from "./slide.ts";
import { misalignment, straightTo, travelTo, withdraw } from "./travel.ts";

/** It aims this far below where the object should rest, so that the object does touch. */
const PRESS = 0.005;
/** An object that touches something, this near to its rest, is down. */
const DOWN_WITHIN = 0.012;
/** How far out of line the hand may be to let go: once the object is down, and if it can get no further. */
const LINED_UP = [0.0045, 0.012];
/** A hand that can get no lower lets go, if the object has no further than this to fall. */
const LONGEST_DROP = 0.07;
/** The descent slows to this step, in metres, and this share of the height that is left. */
const LANDING = [0.002, 0.22];
/** An object that has been moved this far, out of the hand, needs a new plan. */
const MOVED = 0.015;
/** Metres a second. */
const FALLING = 0.15;
/** How high a lift with no destination goes. */
const LIFT = 0.15;

export class Carry {
  readonly #world: World;
  readonly #body: number;
  readonly #stall = new StallWatch();
  #plan: CarryPlan | undefined;
  #slides: boolean | undefined;
  /** Where the object and the site were when the plan was made. */
  #plannedFor: { object: Pose; site: Site | undefined } | undefined;

  constructor(world: World, body: number) {
    this.#world = world;
    this.#body = body;
  }

  get slides(): boolean {
    return this.#slides === true;
  }

  #planFor(site: Site | undefined, held: boolean): CarryPlan | undefined {
    const [object, before] = [this.#world.state.bodies[this.#body], this.#plannedFor];
    const isStale =
      !before ||
      (!held &&
        this.#world.supports(this.#body).length > 0 &&
        length(subtract(object.position, before.object.position)) > MOVED) ||
      (site && (!before.site || length(subtract(site.spot, before.site.spot)) > 2 * MOVED));
    if (isStale) {
      this.#plan = planCarry(this.#world, this.#body, site, held);
      this.#plannedFor = { object, site };
    }
    return this.#plan;
  }

  /** With no site it only lifts the object. `delivering` says not to pick it up again. */
  move(site: Site | undefined, delivering: boolean): Move {
    const [world, body] = [this.#world, this.#body];
    const { robot, bodies } = world.state;
    const isBlocked = this.#stall.update(robot.hand);
    const held = isGrasped(world, body) && robot.gripper === CLOSE;
    this.#slides ??= site && canSlide(world, body, site);
    if (site && this.#slides) return slide(world, body, site) ?? withdraw(world, OPEN);
    if (!held && delivering) return lettingGo(world) ?? withdraw(world, OPEN);
    // One finger can lose touch for a step, and the directive then goes back to the reach.
    const isSlipping = !held && !this.#plannedFor && robot.gripper === CLOSE && world.isTouchedByFinger(body);
    if (isSlipping && !isBlocked) return straightTo(robot.hand, robot.hand, CLOSE);
    // An object that is falling is no target yet.
    if (!held && !world.isTouchedByFinger(body) && length(world.velocity(body).linear) > FALLING)
      return straightTo(robot.hand, robot.hand, OPEN);
    const plan = this.#planFor(site, held);
    if (!plan) return withdraw(world, OPEN);
    if (!held) return takeHold(world, compose(bodies[body], plan.hold), isBlocked);

    if (!site) {
      const rise = world.spec.bodies[body].pose.position[2] + LIFT - bodies[body].position[2];
      return straightTo(
        robot.hand,
        at(add(robot.hand.position, [0, 0, rise]), robot.hand.orientation),
        CLOSE,
      );
    }
    // The object may have turned in the fingers, so the hand's pose follows from how it is held now.
    const rest = at(add(site.spot, add(plan.rest.position, [0, 0, -PRESS])), plan.rest.orientation);
    const target = compose(rest, compose(invert(bodies[body]), robot.hand));
    const height = bodies[body].position[2] - rest.position[2] - PRESS;
    const off = misalignment(robot.hand, target, UP) - plan.slack;
    const touches = world.touching(body).length > 0;
    const isLow = height < 0 || (touches && height < DOWN_WITHIN);
    if (
      (off < LINED_UP[0] && isLow) ||
      (off < LINED_UP[1] && isBlocked && (touches || height < LONGEST_DROP))
    )
      return straightTo(robot.hand, robot.hand, OPEN);
    if (site.mouth && off > LINED_UP[0]) {
      const inside = at(add(target.position, [0, 0, PRESS + SLIDING_HEIGHT]), target.orientation);
      return travelTo(world, inside, site.mouth, CLOSE, { standoff: WAY_IN });
    }
    const move = travelTo(world, target, UP, CLOSE, { slack: plan.slack });
    const [x, y, z] = move.shift;
    return { ...move, shift: [x, y, clamp(z, -LANDING[0] - LANDING[1] * Math.max(0, height), Infinity)] };
  }
}
