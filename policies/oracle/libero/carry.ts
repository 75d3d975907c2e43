// Picks an object up, and sets it down at a site.
import { isGrasped } from "../../../scenes/places.ts";
import { add, at, clamp, compose, invert, length, type Pose, subtract, UP } from "../../../sim/pose.ts";
import { CLOSE, OPEN } from "../../../sim/robot/action-spaces.ts";
import type { World } from "../../../sim/world.ts";
import type { Move } from "../hand-controller.ts";
import { type CarryPlan, planCarry } from "./carry-plan.ts";
import { lettingGo, StallWatch, takeHold } from "./fingers.ts";
import type { Site } from "./sites.ts";
import { misalignment, straightTo, travelTo, withdraw } from "./travel.ts";

/** It aims this far below where the object should rest, so that the object does touch. */
const PRESS = 0.005;
/** An object that touches something, this near to its rest, is down. */
const DOWN_WITHIN = 0.012;
/** The descent slows to this step, in metres, and this share of the height that is left. */
const LANDING = [0.002, 0.22];
/** An object that has been moved this far, out of the hand, needs a new plan. */
const MOVED = 0.015;
/** How high a lift with no destination goes. */
const LIFT = 0.15;

export class Carry {
  readonly #world: World;
  readonly #body: number;
  readonly #stall = new StallWatch();
  #plan: CarryPlan | undefined;
  /** Where the object and the site were when the plan was made. */
  #plannedFor: { object: Pose; site: Site | undefined } | undefined;

  constructor(world: World, body: number) {
    this.#world = world;
    this.#body = body;
  }

  #planFor(site: Site | undefined, held: boolean): CarryPlan | undefined {
    const [object, before] = [this.#world.state.bodies[this.#body], this.#plannedFor];
    const isStale =
      !before ||
      (!held && length(subtract(object.position, before.object.position)) > MOVED) ||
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
    if (!held && delivering) return lettingGo(world) ?? withdraw(world, OPEN);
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
    const isDown = off < 0.005 && (height < 0 || (touches && (height < DOWN_WITHIN || isBlocked)));
    if (isDown) return straightTo(robot.hand, robot.hand, OPEN);
    const move = travelTo(world, target, UP, CLOSE, plan.slack);
    const [x, y, z] = move.shift;
    return { ...move, shift: [x, y, clamp(z, -LANDING[0] - LANDING[1] * Math.max(0, height), Infinity)] };
  }
}
