// An arm's blocking moves. They go by the robot's own senses, noisy or not, and do not know how late a command acts.
import type { Observation } from "../../scenes/observation.ts";
import {
  at,
  displace,
  length,
  type Pose,
  type Quat,
  rotationBetween,
  scale,
  subtract,
  type Vec3,
} from "../../sim/pose.ts";
import { type Action, type ActionSpace, OPEN, type PoseCommand } from "../../sim/robot/action-spaces.ts";
import { inverseKinematics, toolPose } from "../../sim/robot/kinematics.ts";
import type { RobotSpec } from "../../sim/robot/spec.ts";
import type { RobotState } from "../../sim/spec.ts";
import type { MoveResult } from "./arm.ts";

/** All that an arm has of its episode. None of it is true state. */
export interface RobotLink {
  robot: RobotSpec;
  cameras: readonly string[];
  controlHz: number;
  actionSpace: ActionSpace;
  observe(): Observation;
  /** Throws `EpisodeEnded` if there is no step left. */
  step(command: Action | PoseCommand): void;
}

/** Metres a second, and a second squared. A move of 30 cm then takes 0.8 s, and what is held stays in the fingers. */
const SPEED = 0.5;
const ACCELERATION = 2.5;
/** A turn counts as a shift of this many metres a radian. */
const LEVER = 0.2;
/** In metres, a hand this near has arrived. One that has stopped may be further off, and more so if a load pulls it down. */
const NEAR = { moving: 0.003, stopped: 0.005, loaded: 0.01 };
/** A hand has stopped if it gains less than this in so long. The steps outlast the perturbation `delay` at any rate. */
const STALL = { metres: 0.001, seconds: 0.3, steps: 5 };
/** One that gains nothing but still moves gets this long. LIBERO's controller swings past the end of a fast turn. */
const SWING = { seconds: 1, steps: 5 };
/** An arm stops this many metres short of the end of its reach, where LIBERO's controller would lock its elbow. */
const REACH_MARGIN = 0.05;
/** Fingers have stopped if they are slower than this for so long. They get no more than `mostSeconds`. */
const FINGERS = { speed: 0.01, seconds: 0.15, steps: 3, mostSeconds: 3 };
/** The way is tested for reach at points this far apart, and no further than any arm is long. */
const REACH_TEST = { spacing: 0.01, metres: 4 };
/** A blocked hand that is turned by less than this, in radians, is only being pushed aside. */
const DEFLECTION = 0.1;

const gap = (from: Pose, to: Pose): number =>
  Math.hypot(
    ...subtract(to.position, from.position),
    LEVER * length(rotationBetween(from.orientation, to.orientation)),
  );

/** The pose so many `metres` along the straight way, or its end. */
function along(from: Pose, to: Pose, metres: number): Pose {
  const share = metres / gap(from, to);
  if (!(share < 1)) return to;
  const [shift, turn] = [
    subtract(to.position, from.position),
    rotationBetween(from.orientation, to.orientation),
  ];
  return displace(from, scale(shift, share), scale(turn, share));
}

/** Where the straight way has to end: at `to` itself, if the joints can take that pose. */
function endOfWay(robot: RobotSpec, start: readonly number[], from: Pose, to: Pose): Pose {
  let [joints, last] = [start, 0];
  for (let metres = REACH_TEST.spacing; metres < REACH_TEST.metres; metres += REACH_TEST.spacing) {
    const pose = along(from, to, metres);
    joints = inverseKinematics(robot, pose, joints);
    const isReached = gap(toolPose(robot, joints), pose) < NEAR.moving;
    if (isReached) last = metres;
    if (pose === to && isReached) return to;
    if (pose === to) break;
  }
  return last > REACH_MARGIN ? along(from, to, last - REACH_MARGIN) : from;
}

const meanOf = (poses: readonly Pose[]): Pose =>
  poses.reduce((mean, pose, i) => along(mean, pose, gap(mean, pose) / (i + 1)));

export class Mover {
  readonly #link: RobotLink;
  /** The last command, while no other action has come after it. */
  #last: (PoseCommand & { step: number }) | undefined;
  /** After a plain action, which may still be taking effect: what leaves the hand where that sends it, and for how long. */
  #coasting: { motion: Action; gripper: number; step: number; left: number } | undefined;

  constructor(link: RobotLink) {
    this.#link = link;
  }

  #present(): PoseCommand {
    const { step, robot } = this.#link.observe();
    if (this.#last?.step === step) return this.#last;
    return { hand: robot.hand, gripper: this.#coasting?.step === step ? this.#coasting.gripper : 0 };
  }

  #send(hand: Pose, gripper: number): RobotState {
    this.#link.step({ hand, gripper });
    const { step, robot } = this.#link.observe();
    this.#last = { hand, gripper, step };
    return robot;
  }

  #stepsIn({ seconds, steps }: { seconds: number; steps: number }): number {
    return Math.max(steps, Math.ceil(seconds * this.#link.controlHz));
  }

  /** Leads the hand along the way. Returns whether it arrived. If not, it stops pushing. */
  #travel({ hand: from, gripper }: PoseCommand, to: Pose): boolean {
    const [whole, seconds] = [gap(from, to), 1 / this.#link.controlHz];
    let [led, speed, nearest] = [0, 0, Infinity];
    let sinceGain: Pose[] = [];
    const [window, patience] = [this.#stepsIn(STALL), this.#stepsIn(SWING)];
    const isMoving = (): boolean =>
      gap(sinceGain[sinceGain.length - window], sinceGain[sinceGain.length - 1]) > STALL.metres;
    while (sinceGain.length < window || (sinceGain.length < patience && isMoving())) {
      speed = Math.min(SPEED, speed + ACCELERATION * seconds, Math.sqrt(2 * ACCELERATION * (whole - led)));
      led = Math.min(whole, led + speed * seconds);
      const { hand } = this.#send(along(from, to, led), gripper);
      const left = gap(hand, to);
      if (led === whole && left < NEAR.moving) return true;
      if (left < nearest - STALL.metres) [nearest, sinceGain] = [left, []];
      else sinceGain.push(hand);
    }
    const stopped = meanOf(sinceGain.slice(-window));
    if (gap(stopped, to) < (this.#link.observe().robot.grasping ? NEAR.loaded : NEAR.stopped)) return true;
    const { orientation } = along(from, to, led);
    const isDeflected = length(rotationBetween(stopped.orientation, orientation)) < DEFLECTION;
    this.#send(isDeflected ? at(stopped.position, orientation) : stopped, gripper);
    return false;
  }

  moveTo(point: Vec3, orientation?: Quat): MoveResult {
    const start = this.#present();
    const target = at(point, orientation ?? start.hand.orientation);
    const end = endOfWay(this.#link.robot, this.#link.observe().robot.joints, start.hand, target);
    const arrived = this.#travel(start, end);
    const status = end !== target ? "out-of-reach" : arrived ? "reached" : "blocked";
    return { reached: status === "reached", status, position: this.#link.observe().robot.hand.position };
  }

  /** Waits until the fingers have stopped. Returns whether they hold something. */
  grip(command: number): boolean {
    const { controlHz } = this.#link;
    const most = this.#stepsIn({ seconds: FINGERS.mostSeconds, steps: 2 * FINGERS.steps });
    let { robot } = this.#link.observe();
    for (let step = 0, still = 0; still < this.#stepsIn(FINGERS) && step < most; step++) {
      const before = robot.opening;
      robot = this.hold(command);
      // Fingers stand still while the command is on its way, and while they ease their squeeze.
      const isPending = robot.gripper !== command || (command === OPEN && robot.grasping);
      still = !isPending && Math.abs(robot.opening - before) * controlHz < FINGERS.speed ? still + 1 : 0;
    }
    return robot.grasping;
  }

  act(action: Action): void {
    const gripper = Math.sign(action[action.length - 1]) || this.#present().gripper;
    const isRelative = ["ee_delta", "joint_velocity"].includes(this.#link.actionSpace);
    const motion = action.slice(0, -1).map((value) => (isRelative ? 0 : value));
    this.#link.step(action);
    this.#coasting = { motion, gripper, step: this.#link.observe().step, left: this.#stepsIn(STALL) };
  }

  /** One step in which the hand stays where it was last sent. */
  hold(gripper = this.#present().gripper): RobotState {
    const coasting = this.#coasting;
    if (!coasting?.left || coasting.step !== this.#link.observe().step)
      return this.#send(this.#present().hand, gripper);
    this.#link.step([...coasting.motion, gripper]);
    const { step, robot } = this.#link.observe();
    this.#coasting = { ...coasting, gripper, step, left: coasting.left - 1 };
    return robot;
  }
}
