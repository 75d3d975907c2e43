// The motion primitives that all scripted skills share.
import {
  BACK_OFF_METRES,
  type Grasp,
  type HandTarget,
  orientationOf,
  planGrasp,
  targetAt,
} from "../../scenes/grasp.ts";
import { planHangingGrasp } from "../../scenes/hanging.ts";
import { turnOnto } from "../../scenes/pinches.ts";
import { carries, graspedBody, placeOf } from "../../scenes/places.ts";
import { isArticulated, type SceneObject, type Target } from "../../scenes/scene.ts";
import type { Simulation } from "../../scenes/simulation.ts";
import {
  at,
  conjugate,
  length,
  multiply,
  type Pose,
  type Quat,
  rotate,
  rotationBetween,
  samePose,
  subtract,
  toWorld,
  UP,
  type Vec3,
  yawOf,
} from "../../sim/pose.ts";
import { CLOSE, OPEN } from "../../sim/robot/action-spaces.ts";
import { extent } from "../../sim/shapes.ts";
import { Leaning } from "./leaning.ts";
import {
  type Approach,
  arrived,
  funnelTo,
  headingOf,
  type Motion,
  misalignment,
  offLine,
  straightTo,
} from "./steering.ts";
import type { OracleView } from "./view.ts";

const LEAST_TRAVEL_HEIGHT = 0.18;
/** Room over the tallest object for the fingers and what hangs from them. */
const TRAVEL_CLEARANCE = 0.09;
/** Room under a load that hangs lower than that allows for. */
const LOAD_CLEARANCE = 0.035;
/** How far out of line the hand may be to grasp or stack, and to let go over a container. */
export const TIGHT = 0.004;
export const LOOSE = 0.009;
/** Fingers that have started to close go on while the hand is this near. */
const CLOSING_RANGE = 0.02;
const SHUT = 0.004;
/** Fingers within this of their full opening are open enough to go around an object. */
const OPENING_SLACK = 0.012;
/** While the fingers open for another try, the hand waits this far up. */
const RETRY_HEIGHT = 0.05;
/** A hand that is aligned but has not descended for this long is blocked, and grasps or releases where it is. */
const BLOCKED_SECONDS = 0.25;
const BLOCKED_SHIFT = 0.0002;
/** A tilted hand that lets go waits for its fingers to part, and then backs off along its own axis. */
const PARTING_SECONDS = 0.15;
const BACK_OFF_SECONDS = 0.25;
/** From this tilt in radians, it then rises before it straightens, since joints at full speed let the hand sag. */
const RISE = { fromTilt: 0.4, metres: 0.08, seconds: 0.2 };
/** A grasp that has been planned still serves while its body has moved by less than this. */
const UNMOVED = { metres: 0.01, radians: 0.2 };

/** One step's action. `target` is where the hand is headed, which the shipped network also learns to predict. */
export interface Move extends Motion {
  gripper: number;
  target: HandTarget;
}

export class HandController {
  readonly #simulation: Simulation;
  readonly #view: OracleView;
  readonly #leaning: Leaning;
  /** The height of each body's top, and its pose when that was found. */
  readonly #tops: { pose: Pose; top: number }[] = [];
  #lastHeight = 0;
  #blockedSteps = 0;
  /** The body that it last went to pinch by a part, which way was up in that body's frame, and the bodies in it. */
  #pinched: { body: number; up: Vec3; load: number[] } | undefined;
  /** Where and at which step a tilted hand let go. */
  #released: { target: HandTarget; step: number } | undefined;
  /** The grasp from which a body can be hung, which is slow to find, and where the body then was. */
  #forHanging: { body: number; pose: Pose; grasp: Grasp | undefined } | undefined;

  constructor(simulation: Simulation, view: OracleView) {
    this.#simulation = simulation;
    this.#view = view;
    this.#leaning = new Leaning(simulation.world);
  }

  approach(target: HandTarget, tolerance: number): Approach {
    return { target, tolerance, travelHeight: this.#travelHeight() };
  }

  #topOf(body: number): number {
    const { spec, state } = this.#simulation.world;
    const pose = state.bodies[body];
    if (!this.#tops[body] || !samePose(this.#tops[body].pose, pose))
      this.#tops[body] = { pose, top: extent(spec.bodies[body].solids, pose, UP)[1] };
    return this.#tops[body].top;
  }

  #travelHeight(): number {
    const { world } = this.#simulation;
    const held = graspedBody(world);
    const tops = world.spec.bodies.map((_, i) =>
      i === held || this.loadOf(held).includes(i) ? 0 : this.#topOf(i),
    );
    const [bottom] =
      held === undefined ? [Infinity] : extent(world.spec.bodies[held].solids, world.state.bodies[held], UP);
    const clearance = Math.max(
      TRAVEL_CLEARANCE,
      world.state.robot.hand.position[2] - bottom + LOAD_CLEARANCE,
    );
    return Math.max(LEAST_TRAVEL_HEIGHT, Math.max(...tops) + clearance);
  }

  /** Comes down on a target, with one command for the gripper until it is there and another from then on. */
  descend(approach: Approach, onTheWay: number, atTheEnd: number): Move {
    const { state, controlHz } = this.#simulation.world;
    const { hand } = state.robot;
    const still = Math.abs(hand.position[2] - this.#lastHeight) < BLOCKED_SHIFT;
    this.#blockedSteps =
      still && misalignment(hand, approach) < approach.tolerance ? this.#blockedSteps + 1 : 0;
    this.#lastHeight = hand.position[2];
    const there = arrived(hand, approach) || this.#blockedSteps > BLOCKED_SECONDS * controlHz;
    if (there && atTheEnd === OPEN && approach.target.tilt) return this.letGo();
    return { ...funnelTo(hand, approach), gripper: there ? atTheEnd : onTheWay, target: approach.target };
  }

  /** Opens a tilted hand where it is. Its next moves back it off, since rising would drag the object along. */
  letGo(): Move {
    const { state, steps } = this.#simulation.world;
    const target = targetAt(state.robot.hand);
    this.#released = { target, step: steps };
    return { ...straightTo(state.robot.hand, target), gripper: OPEN, target };
  }

  #backOff(): Move | undefined {
    if (!this.#released) return undefined;
    const { state, steps, controlHz } = this.#simulation.world;
    const { target: from, step } = this.#released;
    const seconds = (steps - step) / controlHz - PARTING_SECONDS;
    const isSteep = -rotate(orientationOf(from), UP)[2] < Math.cos(RISE.fromTilt);
    if (seconds > BACK_OFF_SECONDS + (isSteep ? RISE.seconds : 0)) return undefined;
    const back = seconds > 0 ? BACK_OFF_METRES : 0;
    const [x, y, z] = toWorld(at(from.position, orientationOf(from)), [0, 0, -back]);
    const target: HandTarget = {
      ...from,
      position: [x, y, z + (seconds > BACK_OFF_SECONDS ? RISE.metres : 0)],
    };
    return { ...straightTo(state.robot.hand, target), gripper: OPEN, target };
  }

  /** What rides in a body that is held by a rim or a handle. It is no obstacle. */
  loadOf(body: number | undefined): number[] {
    return this.#pinched && this.#pinched.body === body ? this.#pinched.load : [];
  }

  /** For a body that is held by a rim or a handle, the tilt that keeps it as level as it stood. */
  carryingTilt(body: number): Quat | undefined {
    if (this.#pinched?.body !== body) return undefined;
    const { robot, bodies } = this.#simulation.world.state;
    const levelling = turnOnto(rotate(bodies[body].orientation, this.#pinched.up), UP);
    return targetAt(at(robot.hand.position, multiply(levelling, robot.hand.orientation))).tilt;
  }

  /** If the body is bound for a rack, a grasp that leaves the arm a way to a free peg. */
  #hangingGrasp(body: number, to: Target | undefined): Grasp | undefined {
    const { scene, world } = this.#simulation;
    const pegs = to && placeOf(scene.objects, world.spec, world.state.bodies, to).pegs;
    if (!pegs) return undefined;
    const [pose, last] = [world.state.bodies[body], this.#forHanging];
    const isAsItWas =
      last?.body === body &&
      length(subtract(pose.position, last.pose.position)) < UNMOVED.metres &&
      length(rotationBetween(pose.orientation, last.pose.orientation)) < UNMOVED.radians;
    if (!isAsItWas) this.#forHanging = { body, pose, grasp: planHangingGrasp(world, body, pegs) };
    return this.#forHanging?.grasp;
  }

  /** Goes to an object, or to its handle, and closes the fingers on it. `to` is where it will be taken. */
  reach(object: SceneObject, to?: Target): Move {
    const { world } = this.#simulation;
    const { hand, gripper, opening } = world.state.robot;
    const backingOff = this.#backOff();
    if (backingOff) return backingOff;
    const planned: (HandTarget & { width?: number }) | undefined = isArticulated(object)
      ? { position: this.#view.holdOf(object), yaw: yawOf(world.state.bodies[object.body].orientation) }
      : (this.#hangingGrasp(object.body, to) ?? planGrasp(world, object.body));
    if (!planned) return this.withdraw();
    const { body } = object;
    const target = isArticulated(object) ? planned : this.#leaning.grasp(planned, body);
    if (!target.tilt) this.#pinched = undefined;
    else if (gripper === OPEN)
      this.#pinched = {
        body,
        up: rotate(conjugate(world.state.bodies[body].orientation), UP),
        load: [...world.spec.bodies.keys()].filter((other) => carries(world, body, other)),
      };
    // A rim can be thinner than what otherwise counts as shut.
    const shut = target.tilt && target.width ? Math.min(SHUT, target.width / 2) : SHUT;
    const near =
      offLine(hand, target) < CLOSING_RANGE && hand.position[2] - target.position[2] < CLOSING_RANGE;
    if (gripper === CLOSE && opening > shut && near)
      return { ...straightTo(hand, target), gripper: CLOSE, target };
    if (gripper === OPEN && opening > world.spec.robot.gripper.maxOpening - OPENING_SLACK)
      return this.descend(this.approach(target, TIGHT), OPEN, CLOSE);
    const [x, y, z] = target.position;
    const above = this.approach({ ...target, position: [x, y, z + RETRY_HEIGHT] }, TIGHT);
    return { ...funnelTo(hand, above), gripper: OPEN, target };
  }

  /** Lets go and rises. */
  withdraw(): Move {
    const { hand } = this.#simulation.world.state.robot;
    const [[x, y], yaw] = [hand.position, headingOf(hand)];
    const target: HandTarget = { position: [x, y, this.#travelHeight()], yaw };
    return this.#backOff() ?? { ...straightTo(hand, target), gripper: OPEN, target };
  }
}
