// The teacher drives, and is interrupted by noise or by the student, so that its data shows how to recover.

import { between, choose, type Random } from "../../scenes/random.ts";
import { length, subtract } from "../../sim/pose.ts";
import type { Action } from "../../sim/robot/action-spaces.ts";
import type { Move, ScriptedPolicy } from "../oracle/scripted.ts";
import { headingOf, MAX_SHIFT, MAX_TURN } from "../oracle/steering.ts";
import type { Directive, Policy, PolicyObservation } from "../parts.ts";
import { drawPrompt } from "../prompt.ts";

const IMAGE_SIDE = 96;
export const CHUNK = 4;
/** The crosshair is moved by up to this many pixels at 224, so that the network trusts its wrist camera more. */
const POINT_JITTER = 2.5;
/** Most steps are spent crossing the table, where there is least to learn, so few of those are kept. */
const NEAR = 0.06;
const KEPT_SHARE = { near: 0.5, far: 0.2 };
const SLIP_SHARE = 0.12;

export interface Sample {
  /** Main, prompt and wrist. */
  images: Uint8Array[];
  /** Position, orientation, opening and gripper. */
  state: number[];
  /** Where the teacher is headed: x, y, z and the turn that is left. */
  target: number[];
  /** What the teacher did from here, while it drove under one directive: dx, dy, dz, dyaw and gripper. */
  actions: number[][];
}

export class Demonstrator implements Policy {
  readonly actionSpace = "ee_delta";
  readonly samples: Sample[] = [];
  readonly #teacher: ScriptedPolicy;
  readonly #student: Policy | undefined;
  readonly #random: Random;
  #directive: Directive | undefined;
  /** Samples whose chunks are still being filled. */
  #open: Sample[] = [];
  #teacherSteps = 0;
  #interruptions = 0;

  constructor(teacher: ScriptedPolicy, random: Random, student?: Policy) {
    this.#teacher = teacher;
    this.#random = random;
    this.#student = student;
  }

  async act(observation: PolicyObservation): Promise<Action[]> {
    const random = this.#random;
    const move = this.#teacher.move(observation.directive);
    if (observation.directive !== this.#directive) this.#open = [];
    this.#directive = observation.directive;
    const distance = length(subtract(move.target.position, observation.robot.hand.position));
    if (this.#teacherSteps === 0 && this.#interruptions > 0) {
      this.#interruptions--;
      this.#open = [];
      return this.#student ? this.#student.act(observation) : this.#noise(move, distance);
    }
    if (this.#teacherSteps === 0) {
      this.#teacherSteps = choose(random, this.#student ? [4, 4, 6] : [4, 6, 8, 12, 20]);
      this.#interruptions = this.#student ? choose(random, [1, 2, 3, 5]) : 1;
    }
    const wanted = this.#open.length === 0 || random() < (distance < NEAR ? KEPT_SHARE.near : KEPT_SHARE.far);
    if (wanted && this.#teacherSteps > 1) this.#open.push(await this.#sample(observation, move));
    for (const { actions } of this.#open)
      if (actions.length < CHUNK) actions.push([...move.shift, move.turn[2], move.gripper]);
    this.#teacherSteps--;
    return [[...move.shift, ...move.turn, move.gripper]];
  }

  /** A short push in a random direction, smaller near the target. Now and then the gripper acts out of time. */
  #noise({ shift, gripper }: Move, distance: number): Action[] {
    const random = this.#random;
    const size = Math.min(MAX_SHIFT, 0.003 + 0.3 * distance) * between(random, 0.2, 1);
    const [x, y, z] = shift.map((part) => 0.6 * part + between(random, -size, size));
    const turn = choose(random, [0.2, 1]) * between(random, -MAX_TURN, MAX_TURN);
    const slip = random() < (gripper < 0 && distance < NEAR ? SLIP_SHARE : SLIP_SHARE / 8);
    return Array(choose(random, slip ? [3, 6, 9] : [1, 2, 3])).fill(
      slip ? [x / 4, y / 4, 0, 0, 0, 0, -gripper] : [x, y, z, 0, 0, turn, gripper],
    );
  }

  async #sample(observation: PolicyObservation, { target }: Move): Promise<Sample> {
    const { robot, directive } = observation;
    const [main, prompt, wrist] = await Promise.all(
      (["main", "main", "wrist"] as const).map((camera) => observation.image(camera, IMAGE_SIDE)),
    );
    if (directive?.marks) {
      const reach = POINT_JITTER * this.#random();
      const [x, y] = directive.marks.point.map((value) => value + between(this.#random, -reach, reach));
      drawPrompt(prompt, { ...directive.marks, point: [x, y] }, directive.phase);
    }
    const sample = {
      images: [main.data, prompt.data, wrist.data],
      state: [...robot.hand.position, ...robot.hand.orientation, robot.opening, robot.gripper],
      target: [...target.position, target.yaw - headingOf(robot.hand)],
      actions: [],
    };
    this.samples.push(sample);
    return sample;
  }
}
