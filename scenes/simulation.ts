import { openWorld } from "../sim/open-world.ts";
import { type Pose, sharingUnmoved } from "../sim/pose.ts";
import type { Action, ActionSpace } from "../sim/robot/action-spaces.ts";
import type { WorldState } from "../sim/spec.ts";
import type { World } from "../sim/world.ts";
import { type Checker, physicalChecker } from "./goals/clauses.ts";
import { stepsIn } from "./goals/timing.ts";
import { type GoalState, GoalTracker, isSuccess, type ObjectStatus } from "./goals/tracker.ts";
import type { GoalLabel } from "./goals/verdict.ts";
import { predicateState } from "./libero/goals.ts";
import { putBack, SECONDS_BEFORE_UNDOING } from "./perturbations/disturbance.ts";
import type { Scene } from "./scene.ts";

/** The true state at one control step. */
export interface TrueState extends WorldState {
  /** The bodies that each finger touches. */
  contacts: number[][];
  verdicts: GoalLabel[];
  /** The excluded objects that are where they must not end. */
  excludedInPlace: number[];
  /** The object that a disturbance has just moved. */
  disturbed?: number;
}

/** To the micrometre, which halves a record. Cameras draw the rounded state, so a record redraws the same frames. */
const round = (value: number): number => Math.round(value * 1e6) / 1e6 + 0;

const roundPose = ({ position: [x, y, z], orientation: [i, j, k, w] }: Pose): Pose => ({
  position: [round(x), round(y), round(z)],
  orientation: [round(i), round(j), round(k), round(w)],
});

/** A scene in motion, with its goals checked at every step. Call `free` when done. */
export class Simulation {
  readonly scene: Scene;
  readonly world: World;
  readonly tracker: GoalTracker;
  readonly checker: Checker;
  #goals: GoalState;
  #trueState: TrueState | undefined;
  #roundedBodies: Pose[] | undefined;
  /** Steps for which the goal that a disturbance undoes has been achieved. It stops counting once that has happened. */
  #stepsAchieved = 0;
  #disturbed: number | undefined;

  private constructor(scene: Scene, world: World, goals?: GoalState) {
    this.scene = scene;
    this.world = world;
    this.tracker = new GoalTracker(scene, world.controlHz);
    this.checker = physicalChecker(world, scene.objects);
    this.#goals = goals ?? this.#judge();
  }

  static start(scene: Scene, controlHz?: number): Simulation {
    return new Simulation(scene, openWorld(scene.world, controlHz));
  }

  /** An independent copy that would go on exactly as this one. Another `scene` must have the same bodies and goals. */
  fork(scene: Scene = this.scene): Simulation {
    const fork = new Simulation(scene, this.world.fork(), this.#goals);
    fork.#stepsAchieved = this.#stepsAchieved;
    fork.#disturbed = this.#disturbed;
    return fork;
  }

  free(): void {
    this.world.free();
  }

  step(space: ActionSpace, action: Action): void {
    this.#disturbed = this.#disturb();
    this.world.step(space, action);
    this.#goals = this.#judge(this.#goals);
    this.#trueState = undefined;
  }

  #judge(before?: GoalState): GoalState {
    const { scene, world } = this;
    return scene.world.imported ? predicateState(scene, world) : this.tracker.update(this.checker, before);
  }

  #disturb(): number | undefined {
    const goal = this.scene.perturbation.undoneGoal;
    const wait = stepsIn(SECONDS_BEFORE_UNDOING, this.world.controlHz);
    if (goal === undefined || this.#stepsAchieved === wait) return undefined;
    const { achieved, reason } = this.#goals.verdicts[goal];
    this.#stepsAchieved = achieved && reason !== "grasped" ? this.#stepsAchieved + 1 : 0;
    if (this.#stepsAchieved < wait) return undefined;
    const { object } = this.statuses(goal)[this.tracker.slots[goal].rank];
    putBack(this.world, this.scene, object);
    return object;
  }

  get goals(): GoalState {
    return this.#goals;
  }

  get orderBroken(): boolean {
    return this.#goals.orderBroken;
  }

  get allAchieved(): boolean {
    return this.#goals.verdicts.every((verdict) => verdict.achieved);
  }

  get succeeded(): boolean {
    return isSuccess(this.#goals);
  }

  statuses(goal: number): ObjectStatus[] {
    return this.tracker.statuses(this.#goals, goal);
  }

  #roundBodies(bodies: readonly Pose[]): Pose[] {
    this.#roundedBodies = sharingUnmoved(bodies.map(roundPose), this.#roundedBodies);
    return this.#roundedBodies;
  }

  get trueState(): TrueState {
    const { robot, bodies } = this.world.state;
    this.#trueState ??= {
      robot: {
        ...robot,
        joints: robot.joints.map(round),
        hand: roundPose(robot.hand),
        opening: round(robot.opening),
        ...(robot.fingers && { fingers: [round(robot.fingers[0]), round(robot.fingers[1])] as const }),
      },
      bodies: this.#roundBodies(bodies),
      contacts: this.world.fingerContacts(),
      excludedInPlace: this.#goals.excludedInPlace,
      disturbed: this.#disturbed,
      verdicts: this.#goals.verdicts.map((verdict) => ({ ...verdict, margin: round(verdict.margin) })),
    };
    return this.#trueState;
  }
}
